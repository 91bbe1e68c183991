import { type Book, Catalog } from '@anaquel/catalog';
import { type ListedBookChanges, MAX_LIST_BOOKS, type Page } from '@anaquel/contracts';
import { Refusal } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { visibleBook } from '../visible-book';
import type { ShelfQuery } from '../visible-page';
import { startOf } from './curated-lists';
import { ListAccess, notYours, type SeenList } from './list-access';
import { type ListedRow, ListStore } from './list-store';
import type { ListViewer } from './list-viewers';

export interface NotedBook {
  book: Book;
  note: string;
  addedAt: Date;
  canChange: boolean;
}

/** In a group's list, a member may change what they added. */
function canChange({ caller }: ListViewer, list: SeenList, listed: ListedRow): boolean {
  return list.canManage || (list.canAdd && listed.readerId === caller.readerId);
}

/** The books of a curated list, with their order and notes. */
@Injectable()
export class ListedBooks {
  constructor(
    private readonly store: ListStore,
    private readonly access: ListAccess,
    private readonly catalog: Catalog,
  ) {}

  page(viewer: ListViewer, id: string, query: ShelfQuery): Page<NotedBook> {
    const list = this.access.open(viewer, id);
    const start = startOf(query);
    const end = start + query.limit;
    const items = this.catalog.byIds(list.scope, list.bookIds.slice(start, end)).map((book) => {
      const listed = this.store.listed(list.row.id, book.id)!;
      const addedAt = new Date(listed.addedAt);
      return { book, note: listed.note, addedAt, canChange: canChange(viewer, list, listed) };
    });
    return { items, nextCursor: list.bookIds.length > end ? String(end) : null };
  }

  /** Adds a book, or changes its note or its position. */
  put(viewer: ListViewer, id: string, bookId: string, { note, position }: ListedBookChanges = {}): Book {
    const list = this.access.open(viewer, id);
    const book = visibleBook(this.catalog, list, bookId);
    const listed = this.store.listed(list.row.id, book.id);
    const mayWrite = listed ? note === undefined || canChange(viewer, list, listed) : list.canAdd;
    if (!list.canManage && !(list.canAdd && mayWrite && position === undefined)) notYours();

    const others = this.store.bookIds(list.row.id).filter((other) => other !== book.id);
    if (others.length >= MAX_LIST_BOOKS)
      throw new Refusal('conflict', 'list-full', `A list can hold ${MAX_LIST_BOOKS} books.`);
    const { readerId } = viewer.caller;
    const row = listed ?? { listId: list.row.id, bookId: book.id, note: '', readerId, addedAt: Date.now() };
    const noted = note === undefined || note === row.note ? row : { ...row, note, readerId };
    if (position === undefined) this.store.put(noted);
    else {
      const next = list.bookIds.filter((other) => other !== book.id)[position];
      this.store.put(noted, others.toSpliced(next ? others.indexOf(next) : others.length, 0, book.id));
    }
    return book;
  }

  remove(viewer: ListViewer, id: string, bookId: string): void {
    const list = this.access.open(viewer, id);
    if (!list.canAdd && !list.canManage) notYours();
    const listed = this.store.listed(list.row.id, visibleBook(this.catalog, list, bookId).id);
    if (listed && !canChange(viewer, list, listed)) notYours();
    if (listed) this.store.remove(listed.listId, listed.bookId);
  }

  /** Writes on the book that the viewer added last, here. Null if there is none. */
  noteLastAdded(viewer: ListViewer, note: string): Book | null {
    const last = this.store.lastAddedBy(viewer.caller.readerId, viewer.inGroup);
    return last ? this.put(viewer, last.listId, last.bookId, { note }) : null;
  }
}
