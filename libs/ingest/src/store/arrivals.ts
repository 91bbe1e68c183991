import { StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';

interface Arrival {
  mark: number;
  bookId: string;
}

/**
 * The books that are new to their libraries, each once and in order, through any crash. An arrival is noted
 * before its book is written, and gets its mark only when the scan has ended.
 */
@Injectable()
export class Arrivals {
  constructor(private readonly state: StateDatabase) {}

  latestMark(): number {
    return (
      this.state.prepared<{ mark: number | null }>('SELECT max(mark) AS mark FROM arrivals').get()?.mark ?? 0
    );
  }

  after(mark: number, limit: number): Arrival[] {
    const sql = 'SELECT mark, bookId FROM arrivals WHERE mark > ? ORDER BY mark LIMIT ?';
    return this.state.prepared<Arrival>(sql).all(mark, limit);
  }

  expect(libraryId: string, bookId: string): void {
    this.state
      .prepared('INSERT OR IGNORE INTO arrivals (bookId, libraryId) VALUES (?, ?)')
      .run(bookId, libraryId);
  }

  /** Returns the books that got their marks. */
  announce(libraryId: string): string[] {
    const expected = this.state
      .prepared<Arrival>('SELECT bookId FROM arrivals WHERE mark IS NULL AND libraryId = ? ORDER BY rowid')
      .all(libraryId)
      .map(({ bookId }) => bookId);
    const setMark = this.state.prepared('UPDATE arrivals SET mark = ? WHERE bookId = ?');
    let mark = this.latestMark();
    this.state.transaction(() => expected.forEach((bookId) => setMark.run(++mark, bookId)));
    return expected;
  }
}
