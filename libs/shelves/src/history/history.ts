import type { Book } from '@anaquel/catalog';
import type { Page } from '@anaquel/contracts';
import { DeliveryEvents } from '@anaquel/delivery';
import { type Caller, mapPage } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { ShelfStore } from '../shelf-store';
import type { ShelfQuery } from '../visible-page';

const BOOKS_KEPT = 1000;

interface ReceivedBook {
  book: Book;
  format: string;
  receivedAt: Date;
}

/** The books that a reader received by any route, each once. It outlasts the ledger, which is pruned. */
@Injectable()
export class History {
  constructor(
    private readonly store: ShelfStore,
    deliveryEvents: DeliveryEvents,
  ) {
    deliveryEvents.on('delivered', ({ readerId, bookId, format }) =>
      store.put(readerId, 'history', bookId, format, BOOKS_KEPT),
    );
  }

  has(readerId: number, bookId: string): boolean {
    return this.store.has(readerId, 'history', bookId);
  }

  page(caller: Caller, query: ShelfQuery): Page<ReceivedBook> {
    return mapPage(this.store.page(caller, 'history', query), ({ book, entry }) => ({
      book,
      format: entry.format,
      receivedAt: new Date(entry.addedAt),
    }));
  }
}
