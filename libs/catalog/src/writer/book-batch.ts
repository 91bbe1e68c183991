import Database from 'better-sqlite3';
import { type BookRecord, RECORD_VERSION } from '../book-record';
import { PreparedSql } from '../store/prepared-sql';
import { facetOf } from '../text/facets';
import { contentsRow, facetsOfBook, STAGED_COLUMNS, stagedRow } from './book-rows';

/** A book has the same rowid in `staged` and in `texts`. */
const SETUP = `
  PRAGMA page_size = 32768; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA cache_size = -4000;
  BEGIN;
  CREATE TABLE staged (facets, record_version, ${STAGED_COLUMNS});
  CREATE TABLE texts (summary, details, tag_words, other_words, description);
  CREATE TABLE gains (facet, name, books, surname)`;
const STAGE = `INSERT INTO staged (rowid, facets, record_version, ${STAGED_COLUMNS}) VALUES (?, ?, ?, ${STAGED_COLUMNS.replace(/\w+/g, '?')})`;
const STAGE_TEXTS = `INSERT INTO texts (rowid, summary, details, tag_words, other_words, description) VALUES (?, ?, ?, ?, ?, ?)`;
const MAX_COUNTED_NAMES = 2000;

/**
 * Books made ready for `CatalogWriter.write`, in a new database file. So one thread can fill a batch while
 * another writes the last, and its size costs no memory.
 */
export class BookBatch {
  private readonly batch: PreparedSql;
  private readonly rowids = new Map<string, number>();
  private lastRowid = 0;
  /** The books that each facet has gained since these were last saved. */
  private readonly gains = new Map<string, { name: string | null; books: number; surname?: string }>();

  constructor(private readonly file: string) {
    this.batch = new PreparedSql(new Database(file).exec(SETUP));
  }

  get size(): number {
    return this.rowids.size;
  }

  /** Replaces any earlier record with the same id. */
  add(record: BookRecord, recordVersion = RECORD_VERSION): void {
    const named = facetsOfBook(record);
    const rowid = ++this.lastRowid;
    this.remove(record.id);
    this.rowids.set(record.id, rowid);
    this.batch.prepared(STAGE).run(rowid, [...named.keys()].join(' '), recordVersion, ...stagedRow(record));
    this.batch.prepared(STAGE_TEXTS).run(rowid, ...contentsRow(record));
    for (const [facet, name] of named) this.count(facet, name, 1);
    for (const [author, surname] of Object.entries(record.authorSorts ?? {})) {
      const gain = this.gains.get(facetOf('author', author));
      if (gain) gain.surname = surname;
    }
    if (this.gains.size >= MAX_COUNTED_NAMES) this.saveGains();
  }

  /** Returns the file. */
  close(): string {
    this.saveGains();
    this.batch.sql.exec('COMMIT').close();
    return this.file;
  }

  private remove(id: string): void {
    const rowid = this.rowids.get(id);
    if (!rowid) return;
    const facets = this.batch.value<string>('DELETE FROM staged WHERE rowid = ? RETURNING facets', rowid)!;
    for (const facet of facets.split(' ')) this.count(facet, null, -1);
  }

  private count(facet: string, name: string | null, books: number): void {
    const gain = this.gains.get(facet);
    if (!gain) return void this.gains.set(facet, { name, books });
    gain.name = name ?? gain.name;
    gain.books += books;
  }

  private saveGains(): void {
    const save = this.batch.prepared('INSERT INTO gains VALUES (?, ?, ?, ?)');
    for (const [facet, { name, books, surname }] of this.gains) save.run(facet, name, books, surname);
    this.gains.clear();
  }
}
