import { Catalog } from '@anaquel/catalog';
import type { Page } from '@anaquel/contracts';
import { type Caller, type OnForgetReader, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { type ShelfQuery, type Shelved, visiblePage } from './visible-page';

type Shelf = 'favorites' | 'history';

interface ShelfEntry {
  /** Grows with time, so it orders a shelf and serves as its cursor. */
  position: number;
  bookId: string;
  /** The format received; empty for a favourite. */
  format: string;
  addedAt: number;
}

/** Readers' lists of books. An entry outlives its book, which may come back. */
@Injectable()
export class ShelfStore implements OnForgetReader {
  constructor(
    private readonly state: StateDatabase,
    private readonly catalog: Catalog,
  ) {}

  onForgetReader(readerId: number): void {
    this.state.prepared('DELETE FROM shelf_entries WHERE readerId = ?').run(readerId);
  }

  has(readerId: number, shelf: Shelf, bookId: string): boolean {
    const find = this.state.prepared(
      'SELECT 1 FROM shelf_entries WHERE readerId = ? AND shelf = ? AND bookId = ?',
    );
    return find.get(readerId, shelf, bookId) !== undefined;
  }

  size(readerId: number, shelf: Shelf): number {
    const count = this.state.prepared<number>(
      'SELECT count(*) FROM shelf_entries WHERE readerId = ? AND shelf = ?',
    );
    return count.pluck().get(readerId, shelf) ?? 0;
  }

  /** Puts the book first, and drops the oldest entries past `capacity`. */
  put(readerId: number, shelf: Shelf, bookId: string, format: string, capacity: number): void {
    this.state.transaction(() => {
      this.state
        .prepared(
          'REPLACE INTO shelf_entries (readerId, shelf, bookId, format, addedAt) VALUES (?, ?, ?, ?, ?)',
        )
        .run(readerId, shelf, bookId, format, Date.now());
      this.state
        .prepared(
          `DELETE FROM shelf_entries WHERE position IN (
             SELECT position FROM shelf_entries WHERE readerId = ? AND shelf = ? ORDER BY position DESC LIMIT -1 OFFSET ?)`,
        )
        .run(readerId, shelf, capacity);
    });
  }

  remove(readerId: number, shelf: Shelf, bookId: string): void {
    this.state
      .prepared('DELETE FROM shelf_entries WHERE readerId = ? AND shelf = ? AND bookId = ?')
      .run(readerId, shelf, bookId);
  }

  /** Latest first, without the books that the caller cannot see now. */
  page({ readerId, scope }: Caller, shelf: Shelf, query: ShelfQuery): Page<Shelved<ShelfEntry>> {
    const before = this.state.prepared<ShelfEntry>(
      'SELECT * FROM shelf_entries WHERE readerId = ? AND shelf = ? AND position < ? ORDER BY position DESC LIMIT ?',
    );
    return visiblePage(this.catalog, scope, query, (position, count) =>
      before.all(readerId, shelf, position, count),
    );
  }
}
