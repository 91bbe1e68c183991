import { StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';

/**
 * Books that go on under another id: moved to another library, or merged with another. A module that stores
 * book ids moves its rows with a trigger on `book_successors`, so that `anaquel scan` alone does it too.
 */
@Injectable()
export class BookSuccessors {
  constructor(private readonly state: StateDatabase) {}

  of(id: string): string | undefined {
    return this.state.prepared<string>('SELECT successor FROM book_successors WHERE id = ?').pluck().get(id);
  }

  /** A null successor says that the book is back under its own id. Call it within a transaction. */
  set(id: string, successor: string | null): void {
    this.state.prepared('DELETE FROM book_successors WHERE id IN (?, ?)').run(id, successor);
    if (successor === null) return;
    this.state.prepared('UPDATE book_successors SET successor = ? WHERE successor = ?').run(successor, id);
    this.state.prepared('INSERT INTO book_successors VALUES (?, ?)').run(id, successor);
  }
}
