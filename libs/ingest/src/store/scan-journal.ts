import { BookSuccessors, HiddenBooks } from '@anaquel/catalog';
import type { Page, PageQuery, ScanProblem } from '@anaquel/contracts';
import { StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { placeOfFile } from '../scan/folder/folder-book';
import { Arrivals } from './arrivals';
import { BookEdits } from './book-edits';
import type { JournalEntries, StoredProblem } from './journal-entries';

const SAVE_PLACE = `INSERT OR REPLACE INTO book_places (libraryId, bookId, place, version, fingerprints, addedAt, bars)
  VALUES (?, @bookId, @place, @version, @fingerprints, @addedAt, @bars)`;
const SAVE_PROBLEM =
  'INSERT OR REPLACE INTO scan_problems VALUES (?, @path, @version, @cause, @detail, @effect)';

/** What scans leave in state.db: the ids of plain files, and each library's report. */
@Injectable()
export class ScanJournal {
  constructor(
    private readonly state: StateDatabase,
    private readonly arrivals: Arrivals,
    private readonly edits: BookEdits,
    private readonly hidden: HiddenBooks,
    private readonly successors: BookSuccessors,
  ) {}

  record(libraryId: string, entries: JournalEntries): void {
    const { places = [], arrivals = [], edits = [], hidden = [], successors = [] } = entries;
    const { problems = [], solvedProblems = [], tagNames } = entries;
    const run = (sql: string, ...values: unknown[]): unknown =>
      this.state.prepared(sql).run(libraryId, ...values);
    this.state.transaction(() => {
      for (const place of places) run(SAVE_PLACE, place);
      for (const problem of problems) run(SAVE_PROBLEM, problem);
      for (const path of solvedProblems)
        run('DELETE FROM scan_problems WHERE libraryId = ? AND path = ?', path);
      for (const bookId of arrivals) this.arrivals.expect(libraryId, bookId);
      for (const edit of edits) this.edits.expect(libraryId, edit);
      for (const bookId of hidden) this.hidden.hide(bookId);
      for (const [bookId, successor] of successors) this.successors.set(bookId, successor);
      if (tagNames) run('INSERT OR REPLACE INTO calibre_tags VALUES (?, ?)', tagNames);
    });
  }

  countProblems(libraryId: string): number {
    const sql = 'SELECT count(*) AS problems FROM scan_problems WHERE libraryId = ?';
    return this.state.prepared<{ problems: number }>(sql).get(libraryId)?.problems ?? 0;
  }

  /** In the order of their paths. */
  problems(libraryId: string, { limit, cursor = '' }: PageQuery): Page<ScanProblem> {
    const rows = this.state
      .prepared<StoredProblem>(
        'SELECT * FROM scan_problems WHERE libraryId = ? AND path > ? ORDER BY path LIMIT ?',
      )
      .all(libraryId, cursor, limit + 1);
    const items = rows.slice(0, limit).map(({ path, cause, detail, effect }) => {
      return { path, cause, detail, listed: effect === 'listed' || effect === 'unopened' };
    });
    return { items, nextCursor: rows.length > limit ? (items.at(-1)?.path ?? null) : null };
  }

  /** The id of the book that a plain folder's file belongs to. `path` is within the library. */
  bookAt(libraryId: string, path: string): string | null {
    const sql = 'SELECT bookId FROM book_places WHERE libraryId = ? AND place = ? ORDER BY rowid DESC';
    return this.state.prepared<{ bookId: string }>(sql).get(libraryId, placeOfFile(path))?.bookId ?? null;
  }
}
