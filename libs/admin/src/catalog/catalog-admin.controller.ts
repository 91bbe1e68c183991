import { Catalog, HiddenBooks, MissedSearches } from '@anaquel/catalog';
import {
  type HiddenBook,
  hiddenBookSchema,
  type MissedSearch,
  missedSearchSchema,
  type Page,
  type PageQuery,
  pageQuerySchema,
  pageSchema,
} from '@anaquel/contracts';
import { Access, mapPage, Problem } from '@anaquel/platform';
import { Controller, Delete, Get, HttpCode, Param, Put, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';

@ApiTags('Admin: catalogue')
@Access('admin')
@Controller('api/admin')
export class CatalogAdminController {
  constructor(
    private readonly catalog: Catalog,
    private readonly hidden: HiddenBooks,
    private readonly missed: MissedSearches,
  ) {}

  @Get('hidden-books')
  @ApiOperation({ summary: 'The hidden books, latest first' })
  @ApiOkResponse({ standardSchema: pageSchema(hiddenBookSchema) })
  hiddenBooks(@Query({ schema: pageQuerySchema }) query: PageQuery): Page<HiddenBook> {
    return mapPage(this.hidden.page(query), ({ id, hiddenAt }) => ({
      id,
      ...(this.catalog.evenIfHidden(id) ?? { title: null, present: false }),
      hiddenAt: new Date(hiddenAt).toISOString(),
    }));
  }

  @Put('hidden-books/:id')
  @HttpCode(204)
  @ApiOperation({ summary: 'Hide a book from everybody, at once' })
  hide(@Param('id') id: string): void {
    if (this.catalog.evenIfHidden(id) === null)
      throw new Problem(404, 'book-not-found', 'There is no such book.');
    this.hidden.hide(id);
  }

  @Delete('hidden-books/:id')
  @HttpCode(204)
  @ApiOperation({ summary: 'Show a hidden book again' })
  show(@Param('id') id: string): void {
    this.hidden.show(id);
  }

  @Get('missed-searches')
  @ApiOperation({ summary: 'Searches that found nothing, most frequent first' })
  @ApiOkResponse({ standardSchema: pageSchema(missedSearchSchema) })
  missedSearches(@Query({ schema: pageQuerySchema }) query: PageQuery): Page<MissedSearch> {
    return this.missed.page(query);
  }

  @Delete('missed-searches')
  @HttpCode(204)
  @ApiOperation({ summary: 'Forget the searches that found nothing' })
  clearMissedSearches(): void {
    this.missed.clear();
  }
}
