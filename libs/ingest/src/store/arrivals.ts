import { StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';

interface Arrival {
  position: number;
  bookId: string;
}

/**
 * The books that are new to their libraries, each once and in order, through any crash. An arrival is noted
 * before its book is written, and gets its position only when the scan has ended.
 */
@Injectable()
export class Arrivals {
  constructor(private readonly state: StateDatabase) {}

  after(position: number, limit: number): Arrival[] {
    const sql = 'SELECT mark AS position, bookId FROM arrivals WHERE mark > ? ORDER BY mark LIMIT ?';
    return this.state.prepared<Arrival>(sql).all(position, limit);
  }

  lastPosition(): number {
    return this.state.prepared<number | null>('SELECT max(mark) FROM arrivals').pluck().get() ?? 0;
  }

  expect(libraryId: string, bookId: string): void {
    this.state
      .prepared('INSERT OR IGNORE INTO arrivals (bookId, libraryId) VALUES (?, ?)')
      .run(bookId, libraryId);
  }

  /** Returns the books that got their positions. */
  announce(libraryId: string): string[] {
    const expected = this.state
      .prepared<Arrival>('SELECT bookId FROM arrivals WHERE mark IS NULL AND libraryId = ? ORDER BY rowid')
      .all(libraryId)
      .map(({ bookId }) => bookId);
    const place = this.state.prepared('UPDATE arrivals SET mark = ? WHERE bookId = ?');
    let position = this.lastPosition();
    this.state.transaction(() => expected.forEach((bookId) => place.run(++position, bookId)));
    return expected;
  }
}
