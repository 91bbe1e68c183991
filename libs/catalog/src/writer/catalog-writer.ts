import Database from 'better-sqlite3';
import { Connection } from '../store/connection';
import { searchable } from '../text/fold';
import { markOf } from '../text/marks';
import type { BookBatch } from './book-batch';
import { STAGED_COLUMNS } from './book-rows';
import { applyNames, type NameChanges, removeNames } from './name-changes';
import { keepUp } from './upkeep';

const PRAGMAS = ['synchronous = NORMAL', 'wal_autocheckpoint = 16000', 'journal_size_limit = 0'];
/** Holds most pages that a batch changes, so that each is written once. */
const BATCH_CACHE = 'cache_size = -32000';
const DRIFT_NOTE = 'catalog:drift';
const GIVEN = '(SELECT value FROM json_each(?))';

export interface KnownBook {
  id: string;
  version: string;
  missing: boolean;
}

/** The one writer of a migrated catalog.db. Each call is one transaction, so it may be killed at any point. */
export class CatalogWriter {
  private readonly catalog: Connection;

  constructor(file: string) {
    const sql = new Database(file, { fileMustExist: true });
    try {
      for (const pragma of PRAGMAS) sql.pragma(pragma);
      sql.function('searchable', (text) => searchable(text as string));
    } catch (error) {
      sql.close();
      throw error;
    }
    this.catalog = new Connection(sql);
  }

  /** Finish iterating before writing. */
  *known(libraryId: string): IterableIterator<KnownBook> {
    const rows = this.catalog.sql
      .prepare<[string], [string, string, number]>(
        'SELECT id, version, missing FROM books WHERE library_id = ?',
      )
      .raw();
    for (const [id, version, missing] of rows.iterate(libraryId))
      yield { id, version, missing: missing === 1 };
  }

  /** A book as it was last written, even if it is missing now. */
  peek(id: string): { folder: string; tags: string[] } | null {
    return this.catalog.json(
      `SELECT json_object('folder', card -> 'folder', 'tags', details -> 'tags')
       FROM books JOIN contents USING (num) WHERE id = ?`,
      id,
    );
  }

  /** Present books. Finish or leave the iteration before writing. */
  idsTagged(libraryId: string, tag: string): Iterable<string> {
    return this.catalog.sql
      .prepare<[string], string>(
        'SELECT id FROM body CROSS JOIN books ON num = body.rowid WHERE body MATCH ?',
      )
      .pluck()
      .iterate(`${markOf('tag', tag)} AND ${markOf('library', libraryId)}`);
  }

  /** Present books. */
  count(libraryId: string): number {
    return (
      this.catalog.value<number>('SELECT books FROM names WHERE mark = ?', markOf('library', libraryId)) ?? 0
    );
  }

  /** Adds books, updates them or brings them back. Quickest with a few thousand at a time. */
  write({ books, names }: BookBatch): void {
    const { catalog } = this;
    catalog.sql.pragma(BATCH_CACHE);
    this.changeBooks([...books.keys()], names, () => {
      catalog.run(
        `CREATE TEMP TABLE IF NOT EXISTS staged (num INTEGER PRIMARY KEY, marks, ${STAGED_COLUMNS})`,
      );
      const number = catalog
        .prepared(
          `INSERT INTO books (id, library_id, version, missing) VALUES (?, ?, ?, 0) ON CONFLICT (id)
           DO UPDATE SET library_id = excluded.library_id, version = excluded.version, missing = 0 RETURNING num`,
        )
        .pluck();
      const store = catalog.prepared('INSERT OR REPLACE INTO contents VALUES (?, ?, ?, ?, ?, ?)');
      const stage = catalog.prepared('INSERT INTO staged VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)');
      for (const { book, contents, staged, marks } of books.values()) {
        const num = number.get(book) as number;
        store.run(num, contents);
        stage.run(num, marks, staged);
      }
      // FTS5 flushes after every statement that reaches it through a trigger, so each index gets only one.
      catalog.run(
        'INSERT INTO heads SELECT num, id, place + num, title, authors, series, marks FROM staged ORDER BY 3',
      );
      catalog.run(
        'INSERT INTO listings SELECT num, id, added_at, year, series_index, title_key, marks FROM staged ORDER BY num',
      );
      catalog.run('DELETE FROM staged');
    });
  }

  /** Takes books out of every list. `write` brings them back. */
  markMissing(ids: string[]): void {
    this.changeBooks(ids, new Map(), () =>
      this.catalog.run(`UPDATE books SET missing = 1 WHERE id IN ${GIVEN}`, JSON.stringify(ids)),
    );
  }

  /** Notes are lost in a rebuild, as anything that says "already indexed" must be. */
  note(key: string): string | null {
    return this.catalog.value<string>('SELECT value FROM notes WHERE key = ?', key) ?? null;
  }

  setNote(key: string, value: string): void {
    this.catalog.run('INSERT OR REPLACE INTO notes VALUES (?, ?)', key, value);
  }

  /** Ends a scan. It also does what an interrupted scan left undone, and costs nothing if there is none. */
  finish(): void {
    if (!this.catalog.value('SELECT 1 FROM unlearned')) return;
    this.catalog.sql.pragma('cache_size = -16000');
    this.transaction('FILE', () =>
      this.setNote(DRIFT_NOTE, String(keepUp(this.catalog, Number(this.note(DRIFT_NOTE))))),
    );
    this.catalog.sql.pragma('wal_checkpoint(TRUNCATE)');
  }

  close(): void {
    this.catalog.sql.close();
  }

  /** Unlists these books, and keeps the counts of names right through whatever `work` then does. */
  private changeBooks(ids: string[], names: NameChanges, work: () => void): void {
    const { catalog } = this;
    this.transaction('MEMORY', () => {
      catalog.run('CREATE TEMP TABLE IF NOT EXISTS fresh_names (mark, name, words, books)');
      const nums = catalog.value<string>(
        `SELECT json_group_array(num) FROM books WHERE id IN ${GIVEN}`,
        JSON.stringify(ids),
      );
      const unlisted = catalog.column<string>(
        `DELETE FROM listings WHERE num IN ${GIVEN} RETURNING marks`,
        nums,
      );
      for (const marks of unlisted) removeNames(names, marks);
      catalog.run(`DELETE FROM heads WHERE num IN ${GIVEN}`, nums);
      work();
      applyNames(catalog, names);
    });
  }

  /** A batch's temporary data is bounded, so it can stay in memory; that of a whole index is not. */
  private transaction(temporaryStore: 'MEMORY' | 'FILE', work: () => void): void {
    this.catalog.sql.pragma(`temp_store = ${temporaryStore}`);
    this.catalog.sql.transaction(work).immediate();
  }
}
