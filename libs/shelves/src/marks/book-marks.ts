import type { Mark, MarkContent } from '@anaquel/contracts';
import { type OnForgetReader, Refusal, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';

const MAX_IN_BOOK = 2000;
const MAX_FOR_READER = 20_000;

interface Row {
  id: string;
  content: string;
  createdAt: number;
}

function markOf({ id, content, createdAt }: Row): Mark {
  return { id, ...(JSON.parse(content) as MarkContent), createdAt: new Date(createdAt).toISOString() };
}

/** Readers' bookmarks and highlights. */
@Injectable()
export class BookMarks implements OnForgetReader {
  constructor(private readonly state: StateDatabase) {}

  onForgetReader(readerId: number): void {
    this.state.prepared('DELETE FROM marks WHERE readerId = ?').run(readerId);
  }

  /** In the book's order. */
  of(readerId: number, bookId: string): Mark[] {
    return this.state
      .prepared<Row>('SELECT id, content, createdAt FROM marks WHERE readerId = ? AND bookId = ?')
      .all(readerId, bookId)
      .map(markOf)
      .sort((a, b) => a.progress - b.progress || a.createdAt.localeCompare(b.createdAt));
  }

  count(readerId: number, bookId: string): number {
    const count = this.state.prepared<number>('SELECT count(*) FROM marks WHERE readerId = ? AND bookId = ?');
    return count.pluck().get(readerId, bookId)!;
  }

  bookIds(readerId: number): string[] {
    const ids = this.state.prepared<string>('SELECT DISTINCT bookId FROM marks WHERE readerId = ?');
    return ids.pluck().all(readerId);
  }

  put(readerId: number, bookId: string, id: string, mark: MarkContent): Mark {
    const values = { readerId, bookId, id, content: JSON.stringify(mark), createdAt: Date.now() };
    return this.state.transaction(() => {
      const edited = this.state
        .prepared<Row>(
          'UPDATE marks SET content = @content WHERE readerId = @readerId AND bookId = @bookId AND id = @id RETURNING *',
        )
        .get(values);
      if (edited) return markOf(edited);
      this.checkRoom(readerId, bookId);
      this.state
        .prepared('INSERT INTO marks VALUES (@readerId, @bookId, @id, @content, @createdAt)')
        .run(values);
      return markOf(values);
    });
  }

  remove(readerId: number, bookId: string, id: string): void {
    this.state
      .prepared('DELETE FROM marks WHERE readerId = ? AND bookId = ? AND id = ?')
      .run(readerId, bookId, id);
  }

  private checkRoom(readerId: number, bookId: string): void {
    const all = this.state.prepared<number>('SELECT count(*) FROM marks WHERE readerId = ?').pluck();
    if (this.count(readerId, bookId) < MAX_IN_BOOK && all.get(readerId)! < MAX_FOR_READER) return;
    const limits = `A reader can keep ${MAX_IN_BOOK} marks in a book, and ${MAX_FOR_READER} in all.`;
    throw new Refusal('conflict', 'too-many-marks', limits);
  }
}
