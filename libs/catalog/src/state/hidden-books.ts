import type { Page, PageQuery } from '@anaquel/contracts';
import { positionOfCursor, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';

export interface HiddenBookRow {
  num: number;
  id: string;
  hiddenAt: number;
}

/** Books that an admin has taken out of every list, without touching the library. */
@Injectable()
export class HiddenBooks {
  private cached: string[] | null = null;

  constructor(private readonly state: StateDatabase) {}

  /** The same array until something changes. */
  ids(): readonly string[] {
    return (this.cached ??= this.state.prepared<string>('SELECT book_id FROM hidden_books').pluck().all());
  }

  hide(id: string): void {
    this.state
      .prepared('INSERT OR IGNORE INTO hidden_books (book_id, hidden_at) VALUES (?, ?)')
      .run(id, Date.now());
    this.cached = null;
  }

  show(id: string): void {
    const formerIds = 'SELECT id FROM book_successors WHERE successor = @id';
    this.state
      .prepared(`DELETE FROM hidden_books WHERE book_id = @id OR book_id IN (${formerIds})`)
      .run({ id });
    this.cached = null;
  }

  /** Latest first. A book that has had several ids is listed once. */
  page({ limit, cursor }: PageQuery): Page<HiddenBookRow> {
    const rows = this.state
      .prepared<HiddenBookRow>(
        `SELECT num, book_id AS id, hidden_at AS hiddenAt FROM hidden_books AS own WHERE num < ? AND NOT EXISTS (
           SELECT 1 FROM book_successors JOIN hidden_books ON book_id = successor WHERE id = own.book_id)
         ORDER BY num DESC LIMIT ?`,
      )
      .all(positionOfCursor(cursor) ?? Number.MAX_SAFE_INTEGER, limit + 1);
    return {
      items: rows.slice(0, limit),
      nextCursor: rows.length > limit ? String(rows[limit - 1]!.num) : null,
    };
  }
}
