import { StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { BookEdit } from './journal-entries';

/** Edits that wait to be compared with readers' follows. Like an arrival, one is ready only when its scan has ended. */
@Injectable()
export class BookEdits {
  constructor(private readonly state: StateDatabase) {}

  expect(libraryId: string, edit: BookEdit): void {
    this.state
      .prepared('INSERT INTO book_edits (libraryId, edit) VALUES (?, ?)')
      .run(libraryId, JSON.stringify(edit));
  }

  announce(libraryId: string): void {
    this.state
      .prepared('UPDATE book_edits SET isReady = 1 WHERE libraryId = ? AND NOT isReady')
      .run(libraryId);
  }

  /** The oldest. They come again until `done` is called. */
  next(limit: number): { edits: BookEdit[]; done: () => void } {
    const rows = this.state
      .prepared<{ id: number; edit: string }>(
        'SELECT id, edit FROM book_edits WHERE isReady ORDER BY id LIMIT ?',
      )
      .all(limit);
    const remove = this.state.prepared('DELETE FROM book_edits WHERE id = ?');
    return {
      edits: rows.map(({ edit }) => JSON.parse(edit) as BookEdit),
      done: () => rows.forEach(({ id }) => remove.run(id)),
    };
  }
}
