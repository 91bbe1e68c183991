import { type Book, Catalog } from '@anaquel/catalog';
import type { Page, Place, Reading, ReadingChange, ReadingStatus } from '@anaquel/contracts';
import { type Caller, mapPage, type OnForgetReader, Refusal, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { type ShelfQuery, type Shelved, visiblePage } from '../visible-page';
import { changed, isConflict, type ReadingState, UNTOUCHED } from './reading-state';

const MAX_READINGS = 20_000;
/** With fewer, an average would tell who thought what. */
const MIN_RATINGS = 3;

export interface ReadingEntry extends ReadingState {
  bookId: string;
  /** Orders the reader's shelf: the time that matters there, made unique. */
  position: number;
}

type Row = Omit<ReadingEntry, 'place'> & { place: string | null };

function entryOf(row: Row): ReadingEntry {
  return { ...row, place: row.place === null ? null : (JSON.parse(row.place) as Place) };
}

function timeOnShelf({ status, wantedAt, startedAt, finishedAt, lastReadAt }: ReadingState): number {
  if (status === 'reading') return Math.max(startedAt ?? 0, lastReadAt ?? 0);
  return (status === 'read' ? finishedAt : wantedAt) ?? 0;
}

/** Each reader's place in a book, its shelf and their rating. An entry outlives its book, which may come back. */
@Injectable()
export class Readings implements OnForgetReader {
  constructor(
    private readonly state: StateDatabase,
    private readonly catalog: Catalog,
  ) {}

  onForgetReader(readerId: number): void {
    this.state.prepared('DELETE FROM readings WHERE readerId = ?').run(readerId);
  }

  of(readerId: number, bookId: string): ReadingState {
    const find = this.state.prepared<Row>('SELECT * FROM readings WHERE readerId = ? AND bookId = ?');
    const row = find.get(readerId, bookId);
    return row ? entryOf(row) : UNTOUCHED;
  }

  /** For a book that the reader sees. On a conflict the place stays as it was. */
  change(
    readerId: number,
    book: Pick<Book, 'id'>,
    change: ReadingChange,
  ): { state: ReadingState; conflict: boolean } {
    return this.state.transaction(() => {
      const before = this.of(readerId, book.id);
      if (before === UNTOUCHED) this.checkRoom(readerId);
      const state = changed(before, change, Date.now());
      this.write(readerId, book.id, state);
      return { state, conflict: isConflict(before, change) };
    });
  }

  /** Latest first. */
  page({ readerId, scope }: Caller, status: ReadingStatus, query: ShelfQuery): Page<Shelved<ReadingEntry>> {
    const before = this.state.prepared<Row>(
      'SELECT * FROM readings WHERE readerId = ? AND status = ? AND position < ? ORDER BY position DESC LIMIT ?',
    );
    return visiblePage(this.catalog, scope, query, (position, count) =>
      before.all(readerId, status, position, count).map(entryOf),
    );
  }

  books(caller: Caller, status: ReadingStatus, query: ShelfQuery): Page<Book> {
    return mapPage(this.page(caller, status, query), ({ book }) => book);
  }

  bookIds(readerId: number): string[] {
    const ids = this.state.prepared<string>(
      'SELECT bookId FROM readings WHERE readerId = ? ORDER BY position DESC',
    );
    return ids.pluck().all(readerId);
  }

  /** The volume that follows a book, if they have finished the one and not the other. */
  nextInSeries(caller: Caller, book: Book): Book | null {
    const isRead = ({ id }: Book): boolean => this.of(caller.readerId, id).status === 'read';
    const next = book.series && isRead(book) && this.catalog.nextInSeries(caller.scope, book, caller);
    return next && !isRead(next) ? next : null;
  }

  membersRating(bookId: string): Reading['members'] {
    const rating = this.state
      .prepared<{ stars: number; ratings: number }>(
        'SELECT round(avg(stars), 1) AS stars, count(*) AS ratings FROM readings WHERE bookId = ? AND stars IS NOT NULL',
      )
      .get(bookId);
    return rating && rating.ratings >= MIN_RATINGS ? rating : null;
  }

  private checkRoom(readerId: number): void {
    const count = this.state.prepared<number>('SELECT count(*) FROM readings WHERE readerId = ?').pluck();
    if (count.get(readerId)! < MAX_READINGS) return;
    const dropUnshelved = this.state.prepared(
      `DELETE FROM readings WHERE rowid = (SELECT rowid FROM readings
         WHERE readerId = ? AND status IS NULL AND stars IS NULL ORDER BY lastReadAt LIMIT 1)`,
    );
    if (dropUnshelved.run(readerId).changes === 0)
      throw new Refusal('conflict', 'shelf-full', `A reader's shelves hold ${MAX_READINGS} books.`);
  }

  private write(readerId: number, bookId: string, state: ReadingState): void {
    const isTaken = this.state.prepared(
      'SELECT 1 FROM readings WHERE readerId = ? AND status = ? AND position = ? AND bookId <> ?',
    );
    let position = timeOnShelf(state);
    while (isTaken.get(readerId, state.status, position, bookId)) position++;
    this.state
      .prepared(
        `REPLACE INTO readings VALUES (@readerId, @bookId, @status, @position, @stars, @wantedAt, @startedAt,
           @finishedAt, @progress, @place, @device, @deviceId, @lastReadAt, @revision)`,
      )
      .run({ ...state, readerId, bookId, position, place: state.place && JSON.stringify(state.place) });
  }
}
