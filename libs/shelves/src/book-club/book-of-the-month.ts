import { type Book, Catalog } from '@anaquel/catalog';
import { StateDatabase } from '@anaquel/platform';
import { ReaderEvents } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import { ListAccess } from '../curated-lists/list-access';
import { type ListRow, ListStore } from '../curated-lists/list-store';
import { type ListViewer, managedGroup } from '../curated-lists/list-viewers';
import { ListedBooks, type NotedBook } from '../curated-lists/listed-books';

interface PollRow {
  messageId: number;
  /** JSON, in the order of the poll's options. */
  bookIds: string;
}

/** A group's books of the month are one of its lists, the latest first. */
@Injectable()
export class BookOfTheMonth {
  constructor(
    private readonly state: StateDatabase,
    private readonly store: ListStore,
    private readonly access: ListAccess,
    private readonly books: ListedBooks,
    private readonly catalog: Catalog,
    events: ReaderEvents,
  ) {
    // A supergroup numbers its messages anew, so the poll can no longer be closed.
    events.on('groupMigrated', (from) => this.forgetPoll(from));
  }

  /** Null too if the viewer may not see it: an earlier book must not pass for it. */
  current(viewer: ListViewer): (NotedBook & { listId: string }) | null {
    const list = this.listOf(viewer.inGroup);
    if (!list || !this.access.see(viewer, list)) return null;
    const [latest] = this.books.page(viewer, list.id, { limit: 1 }).items;
    return latest && latest.book.id === this.store.bookIds(list.id)[0]
      ? { ...latest, listId: list.id }
      : null;
  }

  choose(viewer: ListViewer, bookId: string): void {
    const groupId = managedGroup(viewer);
    this.state.transaction(() => {
      const { id } =
        this.listOf(groupId) ??
        this.store.save({ kind: 'monthly', readerId: null, groupId, name: '', sharing: 'private' });
      const book = this.books.put(viewer, id, bookId);
      const order = new Set([book.id, ...this.store.bookIds(id)]);
      this.store.put({ ...this.store.listed(id, book.id)!, addedAt: Date.now() }, [...order]);
    });
  }

  /** The message of the group's open poll. */
  openPoll(viewer: ListViewer): number | undefined {
    return this.poll(managedGroup(viewer))?.messageId;
  }

  pollOpened(viewer: ListViewer, messageId: number, books: Book[]): void {
    this.state
      .prepared('REPLACE INTO month_polls VALUES (?, ?, ?)')
      .run(managedGroup(viewer), messageId, JSON.stringify(books.map(({ id }) => id)));
  }

  /** `votes` has a count for each option. Returns the books with the most, of those that are still there. */
  pollClosed(viewer: ListViewer, votes: number[]): Book[] {
    const groupId = managedGroup(viewer);
    const ids = JSON.parse(this.poll(groupId)?.bookIds ?? '[]') as string[];
    this.forgetPoll(groupId);
    const voted = ids.flatMap((id, option) => {
      const book = this.catalog.book(viewer.caller.scope, id);
      const count = votes[option];
      return book && count ? { book, count } : [];
    });
    const most = Math.max(...voted.map(({ count }) => count));
    return voted.filter(({ count }) => count === most).map(({ book }) => book);
  }

  private listOf(groupId: number | null): ListRow | undefined {
    return this.store.keptBy({ readerId: null, groupId }).find(({ kind }) => kind === 'monthly');
  }

  private poll(groupId: number): PollRow | undefined {
    return this.state.prepared<PollRow>('SELECT * FROM month_polls WHERE groupId = ?').get(groupId);
  }

  private forgetPoll(groupId: number): void {
    this.state.prepared('DELETE FROM month_polls WHERE groupId = ?').run(groupId);
  }
}
