import { type Book, Catalog } from '@anaquel/catalog';
import type { Page } from '@anaquel/contracts';
import { type Caller, mapPage } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { ShelfStore } from '../shelf-store';
import type { ShelfQuery } from '../visible-page';

export const MAX_FAVORITES = 5000;

@Injectable()
export class Favorites {
  constructor(
    private readonly store: ShelfStore,
    private readonly catalog: Catalog,
  ) {}

  has(readerId: number, bookId: string): boolean {
    return this.store.has(readerId, 'favorites', bookId);
  }

  set(
    { readerId, scope }: Caller,
    bookId: string,
    favorite: boolean,
  ): 'done' | 'book-not-found' | 'shelf-full' {
    if (!favorite) {
      this.store.remove(readerId, 'favorites', bookId);
      return 'done';
    }
    const book = this.catalog.book(scope, bookId);
    if (!book) return 'book-not-found';
    if (this.has(readerId, book.id)) return 'done';
    if (this.store.size(readerId, 'favorites') >= MAX_FAVORITES) return 'shelf-full';
    this.store.put(readerId, 'favorites', book.id, '', MAX_FAVORITES);
    return 'done';
  }

  page(caller: Caller, query: ShelfQuery): Page<Book> {
    return mapPage(this.store.page(caller, 'favorites', query), ({ book }) => book);
  }
}
