import { BookPresenter, Curation, Libraries, ShownColumns } from '@anaquel/catalog';
import {
  type CustomColumn,
  customColumnSchema,
  type DuplicateGroup,
  duplicateGroupSchema,
  type Page,
  type PageQuery,
  pageQuerySchema,
  pageSchema,
} from '@anaquel/contracts';
import { Scans } from '@anaquel/ingest';
import { Access, type Caller, CurrentCaller, mapPage, Problem } from '@anaquel/platform';
import { Controller, Delete, Get, HttpCode, Param, Put, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';

/** What an owner tidies or chooses in the catalogue. */
@ApiTags('Admin: catalogue')
@Access('admin')
@Controller('api/admin')
export class CurationController {
  constructor(
    private readonly curation: Curation,
    private readonly libraries: Libraries,
    private readonly presenter: BookPresenter,
    private readonly columns: ShownColumns,
    private readonly scans: Scans,
  ) {}

  @Get('duplicates')
  @ApiOperation({ summary: 'Books that are likely to be there twice' })
  @ApiOkResponse({ standardSchema: pageSchema(duplicateGroupSchema) })
  duplicates(
    @CurrentCaller() caller: Caller,
    @Query({ schema: pageQuerySchema }) query: PageQuery,
  ): Page<DuplicateGroup> {
    return mapPage(this.curation.duplicates(query), ({ reason, books }) => ({
      reason,
      books: books.map((book) => ({
        ...this.presenter.edition(book, caller),
        library: this.libraries.get(book.libraryId)?.name ?? '',
        folder: book.folder,
      })),
    }));
  }

  @Get('custom-columns')
  @ApiOperation({ summary: "Calibre's custom columns, and whether readers see them" })
  @ApiOkResponse({ standardSchema: pageSchema(customColumnSchema) })
  customColumns(): Page<CustomColumn> {
    return { items: this.curation.customColumns(), nextCursor: null };
  }

  @Put('shown-columns/:id')
  @HttpCode(204)
  @ApiOperation({ summary: 'Let readers see and search a custom column' })
  showColumn(@Param('id') id: string): void {
    if (!this.curation.customColumns().some((column) => column.id === id))
      throw new Problem(404, 'column-not-found', 'There is no such column.');
    this.setShown(id, true);
  }

  @Delete('shown-columns/:id')
  @HttpCode(204)
  @ApiOperation({ summary: 'Keep a custom column from readers' })
  hideColumn(@Param('id') id: string): void {
    this.setShown(id, false);
  }

  /** A scan begins by indexing the columns that are shown. */
  private setShown(id: string, shown: boolean): void {
    this.columns.set(id, shown);
    void this.scans.request();
  }
}
