import { rmSync } from 'node:fs';
import Database from 'better-sqlite3';
import { type BookRecord, RECORD_VERSION } from '../book-record';
import { GONE_BOOKS_WITH_COPIES } from '../store/book-keys';
import { CHANGED_COLUMNS_NOTE, COLUMNS_NOTE, INDEX_VERSION, setIndexCurrent } from '../store/index-version';
import { BOOK_NUMBERS, PreparedSql } from '../store/prepared-sql';
import { fromStored, type StoredBook } from '../store/stored-book';
import { surnameFirst } from '../text/author-names';
import { foldName, searchable } from '../text/fold';
import { BREAK, headWords } from '../text/head-words';
import { columnName, facetOf, facetPrefix, nameId } from '../text/facets';
import { BookBatch } from './book-batch';
import { removeBooks, rewriteNames, writeBatch } from './book-changes';
import { misplacedInSeries } from './part-series';
import { mergeIndexes, prepareUpkeep } from './upkeep';

const PRAGMAS = ['synchronous = NORMAL', 'wal_autocheckpoint = 16000'];
/** Holds the indexes that one statement fills in no order. */
const BATCH_CACHE = 'cache_size = -32000';
const DRIFT_NOTE = 'catalog:drift';
/** The number of the last book that `reindex` has done. */
const REINDEXED_NOTE = `catalog:reindexed:${INDEX_VERSION}`;
const REINDEXED_AT_ONCE = 20_000;

interface KnownBook {
  id: string;
  version: string;
  missing: boolean;
  /** Its source must be read again even if it has not changed: see `RECORD_VERSION`. */
  outdated: boolean;
}

/** The one writer of a migrated catalog.db. Each call is one transaction, so it may be killed at any point. */
export class CatalogWriter {
  private readonly catalog: PreparedSql;
  /** The ids of the custom columns whose words are indexed. */
  private columns: string[] = [];

  constructor(file: string) {
    const sql = new Database(file, { fileMustExist: true });
    try {
      for (const pragma of PRAGMAS) sql.pragma(pragma);
      sql.function('searchable', (text) => searchable(text as string));
      sql.function('head_words', (text) => headWords(text as string));
      sql.function('surname_key', (name, surname) =>
        foldName((surname as string | null) ?? surnameFirst(name as string)),
      );
      sql.function('searches_columns', { deterministic: true }, () => this.columns.length);
      sql.function('column_words', (libraryId, columns) =>
        this.columnWords(libraryId as string, columns as string | null),
      );
      this.catalog = new PreparedSql(sql);
      this.columns = this.note(COLUMNS_NOTE)?.match(/\w+/g) ?? [];
    } catch (error) {
      sql.close();
      throw error;
    }
  }

  /** Finish iterating before writing. */
  *known(libraryId: string): IterableIterator<KnownBook> {
    const rows = this.catalog.sql
      .prepare<[string], [string, string, number, number]>(
        'SELECT id, version, missing, record_version FROM books WHERE library_id = ?',
      )
      .raw();
    for (const [id, version, missing, recordVersion] of rows.iterate(libraryId))
      yield { id, version, missing: missing === 1, outdated: recordVersion < RECORD_VERSION };
  }

  /** A book as it was last written, even if it is missing now. */
  peek(id: string): BookRecord | null {
    const source = 'SELECT summary, details, description FROM books JOIN contents USING (num) WHERE id = ?';
    const [stored] = this.catalog.rows<StoredBook>(source, id);
    return stored ? fromStored(stored, { rating: null }) : null;
  }

  /** Null unless the book is present. */
  libraryOf(id: string): string | null {
    return (
      this.catalog.value<string>('SELECT library_id FROM books WHERE id = ? AND NOT missing', id) ?? null
    );
  }

  /** Books that are missing, or in none of these libraries, each with a present copy of it. */
  copiesOfGoneBooks(served: string[]): Iterable<{ id: string; copy: string }> {
    return this.catalog.sql
      .prepare<{ served: string }, { id: string; copy: string }>(GONE_BOOKS_WITH_COPIES)
      .iterate({ served: JSON.stringify(served) });
  }

  /** Present books. Finish or leave the iteration before writing. */
  idsTagged(libraryId: string, tag: string): Iterable<string> {
    return this.catalog.sql
      .prepare<[string], string>(
        'SELECT id FROM body CROSS JOIN books ON num = body.rowid WHERE body MATCH ?',
      )
      .pluck()
      .iterate(`${facetOf('tag', tag)} AND ${facetOf('library', libraryId)}`);
  }

  /** Present books. */
  count(libraryId: string): number {
    return (
      this.catalog.value<number>('SELECT books FROM names WHERE facet = ?', facetOf('library', libraryId)) ??
      0
    );
  }

  /** Adds the books in a closed `BookBatch`, updates them or brings them back. Removes its file. */
  write(batchFile: string): void {
    const { sql } = this.catalog;
    sql.pragma(BATCH_CACHE);
    sql.prepare('ATTACH ? AS batch').run(batchFile);
    try {
      sql.pragma('batch.cache_size = -1000');
      this.transaction(() => writeBatch(this.catalog));
    } finally {
      sql.exec('DETACH batch');
      rmSync(batchFile);
    }
  }

  /** Takes books out of every list. `write` brings them back. */
  markMissing(ids: string[]): void {
    if (ids.length > 0) this.transaction(() => removeBooks(this.catalog, ids));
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
    this.prepareFinish(() => this.mergeIndexes())?.();
  }

  /**
   * `finish` in two steps, for a caller that can have another thread run `mergeIndexes`. `merge` starts that, if it
   * is needed. Once it has ended, call the result.
   */
  prepareFinish(merge: () => void): (() => void) | undefined {
    // Every change drops the stored orders.
    if (this.catalog.value('SELECT 1 FROM orders')) return undefined;
    const parts = misplacedInSeries(this.catalog);
    if (parts.size > 0)
      this.rewrite([...parts.keys()], (book, num) => ({
        ...book,
        series: { ...book.series!, part: parts.get(num) },
      }));
    this.catalog.sql.pragma('cache_size = -16000');
    const keepUp = prepareUpkeep(this.catalog, Number(this.note(DRIFT_NOTE)), merge);
    return () => {
      this.transaction(() => this.setNote(DRIFT_NOTE, String(keepUp())));
      this.catalog.sql.pragma('wal_checkpoint(TRUNCATE)');
    };
  }

  mergeIndexes(): void {
    this.transaction(() => mergeIndexes(this.catalog));
  }

  /** Writes these present books again from their stored records, so no library is read. */
  rewrite(nums: number[], change: (book: BookRecord, num: number) => BookRecord = (book) => book): void {
    const file = `${this.catalog.sql.name}-batch`;
    rmSync(file, { force: true });
    const batch = new BookBatch(file);
    // The first release kept a rating only within the head's rowid.
    const books = this.catalog.sql.prepare<
      [string],
      StoredBook & { num: number; recordVersion: number; rating: number }
    >(
      `SELECT num, summary, details, description, record_version AS recordVersion, 10 - heads.key / ${BOOK_NUMBERS} % 16 AS rating
       FROM (SELECT value AS num FROM json_each(?))
       CROSS JOIN heads USING (num) CROSS JOIN contents USING (num) CROSS JOIN books USING (num)`,
    );
    for (const book of books.iterate(JSON.stringify(nums))) {
      batch.add(change(fromStored(book, { rating: book.rating || null }), book.num), book.recordVersion);
    }
    this.write(batch.close());
  }

  /** Rewrites every present book. It resumes if it was cut off. */
  reindex(): void {
    const next = `SELECT num FROM heads WHERE num > ? ORDER BY num LIMIT ${REINDEXED_AT_ONCE}`;
    for (;;) {
      const nums = this.catalog.column<number>(next, Number(this.note(REINDEXED_NOTE)));
      if (nums.length === 0) break;
      this.rewrite(nums);
      this.setNote(REINDEXED_NOTE, String(nums.at(-1)));
    }
    this.transaction(() => rewriteNames(this.catalog));
    this.finish();
    setIndexCurrent(this.catalog.sql);
  }

  /** Indexes the words of these custom columns, and of no others. */
  searchColumns(ids: string[]): void {
    const before = this.columns;
    const unfinished = this.note(CHANGED_COLUMNS_NOTE)?.match(/\w+/g) ?? [];
    const changed = [...ids, ...before]
      .filter((id) => ids.includes(id) !== before.includes(id))
      .concat(unfinished);
    if (changed.length === 0) return;
    this.setNote(CHANGED_COLUMNS_NOTE, changed.join());
    this.setNote(COLUMNS_NOTE, ids.join());
    const nums = this.catalog.column<number>(
      'SELECT rowid FROM body WHERE body MATCH ?',
      changed.map((id) => facetPrefix('column') + id).join(' OR '),
    );
    this.columns = ids;
    for (let at = 0; at < nums.length; at += REINDEXED_AT_ONCE)
      this.rewrite(nums.slice(at, at + REINDEXED_AT_ONCE));
    this.setNote(CHANGED_COLUMNS_NOTE, '');
    this.finish();
  }

  close(): void {
    this.catalog.sql.close();
  }

  private columnWords(libraryId: string, columns: string | null): string {
    return ((JSON.parse(columns ?? '[]') as BookRecord['columns']) ?? [])
      .filter(({ name }) => this.columns.includes(nameId(columnName(libraryId, name))))
      .map(({ value }) => BREAK + searchable(value))
      .join('');
  }

  private transaction(work: () => void): void {
    this.catalog.sql.transaction(work).immediate();
  }
}
