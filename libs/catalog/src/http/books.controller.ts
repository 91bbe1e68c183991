import {
  type BookDetail,
  bookDetailSchema,
  type BookPage,
  bookPageSchema,
  type BooksQuery,
  booksQuerySchema,
  type Filters,
  filtersSchema,
} from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller, Problem } from '@anaquel/platform';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { Catalog } from '../catalog';
import { BookPresenter } from './book-presenter';

@ApiTags('Books')
@Access('reader')
@Controller('api')
export class BooksController {
  constructor(
    private readonly catalog: Catalog,
    private readonly presenter: BookPresenter,
  ) {}

  @Get('books')
  @ApiOperation({ summary: 'Search or browse the books' })
  @ApiOkResponse({ standardSchema: bookPageSchema })
  list(@CurrentCaller() caller: Caller, @Query({ schema: booksQuerySchema }) query: BooksQuery): BookPage {
    return this.presenter.page(
      this.catalog.books(caller.scope, { ...query, asker: caller.readerId }),
      caller,
    );
  }

  @Get('books/:id')
  @ApiOperation({ summary: 'One book, with its synopsis' })
  @ApiOkResponse({ standardSchema: bookDetailSchema })
  one(@CurrentCaller() caller: Caller, @Param('id') id: string): BookDetail {
    const book = this.catalog.book(caller.scope, id);
    if (!book) throw new Problem(404, 'book-not-found', 'There is no such book.');
    return this.presenter.detail(book, caller);
  }

  @Get('filters')
  @ApiOperation({ summary: 'The languages, formats and libraries to filter by' })
  @ApiOkResponse({ standardSchema: filtersSchema })
  filters(@CurrentCaller() caller: Caller): Filters {
    return this.catalog.filters(caller.scope);
  }
}
