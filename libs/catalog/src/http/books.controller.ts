import {
  type BookDetail,
  bookDetailSchema,
  type BookItem,
  bookItemSchema,
  type BookPage,
  bookPageSchema,
  type BooksQuery,
  booksQuerySchema,
  type Edition,
  editionSchema,
  type Filters,
  filtersSchema,
  type SimilarQuery,
  similarQuerySchema,
} from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller, Problem } from '@anaquel/platform';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import type { FullBook } from '../book';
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
      this.catalog.books(caller.scope, { ...query, preferences: caller, asker: caller.readerId }),
      caller,
    );
  }

  @Get('books/:id')
  @ApiOperation({ summary: 'One book, with its synopsis' })
  @ApiOkResponse({ standardSchema: bookDetailSchema })
  one(@CurrentCaller() caller: Caller, @Param('id') id: string): BookDetail {
    const book = this.found(caller, id);
    return this.presenter.detail(book, this.catalog.editions(caller.scope, book.id).length + 1, caller);
  }

  @Get('books/:id/editions')
  @ApiOperation({ summary: "The other editions of a book's work" })
  @ApiOkResponse({ standardSchema: z.object({ items: z.array(editionSchema) }) })
  editions(@CurrentCaller() caller: Caller, @Param('id') id: string): { items: Edition[] } {
    const books = this.catalog.editions(caller.scope, this.found(caller, id).id, caller);
    return { items: books.map((book) => this.presenter.edition(book, caller)) };
  }

  @Get('books/:id/similar')
  @ApiOperation({ summary: 'Works like a book, by other authors' })
  @ApiOkResponse({ standardSchema: z.object({ items: z.array(bookItemSchema) }) })
  similar(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Query({ schema: similarQuerySchema }) { limit }: SimilarQuery,
  ): { items: BookItem[] } {
    const books = this.catalog.similar(caller.scope, this.found(caller, id).id, {
      limit,
      preferences: caller,
    });
    return { items: books.map((book) => this.presenter.item(book, caller)) };
  }

  @Get('filters')
  @ApiOperation({ summary: 'The languages, formats and libraries to filter by' })
  @ApiOkResponse({ standardSchema: filtersSchema })
  filters(@CurrentCaller() caller: Caller): Filters {
    return this.catalog.filters(caller.scope);
  }

  private found({ scope }: Caller, id: string): FullBook {
    const book = this.catalog.book(scope, id);
    if (!book) throw new Problem(404, 'book-not-found', 'There is no such book.');
    return book;
  }
}
