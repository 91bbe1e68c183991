import {
  type BookDetail,
  type BookPage,
  type BooksQuery,
  booksQuerySchema,
  type Filters,
  type NameCount,
  type NamesQuery,
  namesQuerySchema,
  type Page,
} from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller, Problem } from '@anaquel/platform';
import { Controller, Get, Param, Query, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { BookPresenter, Catalog } from './catalog';

const kindOf = ({ url }: FastifyRequest): 'author' | 'series' | 'tag' =>
  url.startsWith('/api/authors') ? 'author' : url.startsWith('/api/tags') ? 'tag' : 'series';

@Access('reader')
@Controller('api')
export class CatalogController {
  constructor(
    private readonly catalog: Catalog,
    private readonly presenter: BookPresenter,
  ) {}

  @Get('books')
  books(@CurrentCaller() caller: Caller, @Query({ schema: booksQuerySchema }) query: BooksQuery): BookPage {
    return this.presenter.page(this.catalog.books(caller.scope, query), caller.readerId);
  }

  @Get('books/:id')
  book(@CurrentCaller() caller: Caller, @Param('id') id: string): BookDetail {
    const book = this.catalog.book(caller.scope, id);
    if (!book) throw new Problem(404, 'book-not-found', 'There is no such book.');
    const { description, tags, publisher, identifiers } = book;
    return { ...this.presenter.item(book, caller.readerId), description, tags, publisher, identifiers };
  }

  @Get(['authors', 'series', 'tags'])
  names(
    @CurrentCaller() caller: Caller,
    @Req() request: FastifyRequest,
    @Query({ schema: namesQuerySchema }) query: NamesQuery,
  ): Page<NameCount> {
    return this.catalog.names(caller.scope, kindOf(request), query);
  }

  @Get(['authors/:id', 'series/:id', 'tags/:id'])
  name(@CurrentCaller() caller: Caller, @Req() request: FastifyRequest, @Param('id') id: string): NameCount {
    const name = this.catalog.name(caller.scope, kindOf(request), id);
    if (!name) throw new Problem(404, 'not-found', 'There is no such name.');
    return name;
  }

  @Get('filters')
  filters(@CurrentCaller() caller: Caller): Filters {
    return this.catalog.filters(caller.scope);
  }
}
