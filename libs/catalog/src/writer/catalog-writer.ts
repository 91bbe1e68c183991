import Database from 'better-sqlite3';
import type { BookRecord } from '../book-record';
import { Connection } from '../store/connection';
import { searchable } from '../text/fold';
import { markOf } from '../text/marks';
import { contentsRow, marksOfBook, STAGED_COLUMNS, stagedRow } from './book-rows';
import { NameChanges } from './name-changes';
import { keepUp } from './upkeep';

const PRAGMAS = [
  'synchronous = NORMAL',
  'cache_size = -64000',
  'wal_autocheckpoint = 16000',
  'journal_size_limit = 0',
];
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

  /** Adds books, updates them or brings them back. Quickest with about 5,000 at a time. */
  upsert(records: BookRecord[]): void {
    const { catalog } = this;
    const byId = new Map(records.map((record) => [record.id, record]));
    this.changeBooks([...byId.keys()], (names) => {
      catalog.run(`CREATE TEMP TABLE IF NOT EXISTS staged (num INTEGER PRIMARY KEY, ${STAGED_COLUMNS})`);
      const number = catalog
        .prepared(
          `INSERT INTO books (id, library_id, version, missing) VALUES (?, ?, ?, 0) ON CONFLICT (id)
           DO UPDATE SET library_id = excluded.library_id, version = excluded.version, missing = 0 RETURNING num`,
        )
        .pluck();
      const store = catalog.prepared('INSERT OR REPLACE INTO contents VALUES (?, ?, ?, ?, ?, ?)');
      const stage = catalog.prepared('INSERT INTO staged VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)');
      for (const record of byId.values()) {
        const num = number.get(record.id, record.libraryId, record.version) as number;
        const marks = marksOfBook(record);
        names.add(marks);
        store.run(num, contentsRow(record));
        stage.run(num, stagedRow(record, num, [...marks.keys()].join(' ')));
      }
      // FTS5 flushes after every statement that reaches it through a trigger, so each index gets only one.
      catalog.run(
        'INSERT INTO heads SELECT num, id, key, title, authors, series, marks FROM staged ORDER BY key',
      );
      catalog.run(
        'INSERT INTO listings SELECT num, id, added_at, year, series_index, title_key, marks FROM staged ORDER BY num',
      );
      catalog.run('DELETE FROM staged');
    });
  }

  /** Takes books out of every list. `upsert` brings them back. */
  markMissing(ids: string[]): void {
    this.changeBooks(ids, () =>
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
    this.transaction('FILE', () =>
      this.setNote(DRIFT_NOTE, String(keepUp(this.catalog, Number(this.note(DRIFT_NOTE))))),
    );
    this.catalog.sql.pragma('wal_checkpoint(TRUNCATE)');
  }

  close(): void {
    this.catalog.sql.close();
  }

  /** Unlists these books, and keeps the counts of names right through whatever `work` then does. */
  private changeBooks(ids: string[], work: (names: NameChanges) => void): void {
    const { catalog } = this;
    this.transaction('MEMORY', () => {
      const names = new NameChanges();
      const nums = catalog.value<string>(
        `SELECT json_group_array(num) FROM books WHERE id IN ${GIVEN}`,
        JSON.stringify(ids),
      );
      const unlisted = catalog.column<string>(
        `DELETE FROM listings WHERE num IN ${GIVEN} RETURNING marks`,
        nums,
      );
      for (const marks of unlisted) names.remove(marks);
      catalog.run(`DELETE FROM heads WHERE num IN ${GIVEN}`, nums);
      work(names);
      names.apply(catalog);
    });
  }

  /** A batch's temporary data is bounded, so it can stay in memory; that of a whole index is not. */
  private transaction(temporaryStore: 'MEMORY' | 'FILE', work: () => void): void {
    this.catalog.sql.pragma(`temp_store = ${temporaryStore}`);
    this.catalog.sql.transaction(work).immediate();
  }
}
