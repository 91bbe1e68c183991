import Database from 'better-sqlite3';
import type { BookRecord } from '../book-record';
import { Connection } from '../store/connection';
import { contentsRow, marksOfBook, STAGED_COLUMNS, stagedRow } from './book-rows';

/** A book has the same rowid in `staged` and in `texts`. */
const SETUP = `
  PRAGMA page_size = 32768; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA cache_size = -4000;
  BEGIN;
  CREATE TABLE staged (marks, ${STAGED_COLUMNS}, UNIQUE (id));
  CREATE TABLE texts (card, details, tag_words, other_words, description);
  CREATE TABLE gains (mark, name, books)`;
const STAGE = 'INSERT OR IGNORE INTO staged VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)';
const MAX_COUNTED_NAMES = 2000;

/**
 * Books made ready for `CatalogWriter.write`, in a new database file. So one thread can fill a batch while
 * another writes the last, and its size costs no memory.
 */
export class BookBatch {
  size = 0;
  private readonly batch: Connection;
  /** The books that each mark has gained since these were last saved. */
  private readonly gains = new Map<string, { name: string | null; books: number }>();

  constructor(private readonly file: string) {
    this.batch = new Connection(new Database(file).exec(SETUP));
  }

  /** Replaces any earlier record with the same id. */
  add(record: BookRecord): void {
    const named = marksOfBook(record);
    const { changes, lastInsertRowid } = this.batch
      .prepared(STAGE)
      .run([...named.keys()].join(' '), stagedRow(record));
    if (changes === 0) {
      this.remove(record.id);
      return this.add(record);
    }
    this.batch.run(
      'INSERT OR REPLACE INTO texts (rowid, card, details, tag_words, other_words, description) VALUES (?, ?, ?, ?, ?, ?)',
      lastInsertRowid,
      ...contentsRow(record),
    );
    this.size++;
    for (const [mark, name] of named) this.count(mark, name, 1);
    if (this.gains.size >= MAX_COUNTED_NAMES) this.saveGains();
  }

  /** Returns the file. */
  close(): string {
    this.saveGains();
    this.batch.sql.exec('COMMIT').close();
    return this.file;
  }

  private remove(id: string): void {
    const marks = this.batch.value<string>('DELETE FROM staged WHERE id = ? RETURNING marks', id)!;
    for (const mark of marks.split(' ')) this.count(mark, null, -1);
    this.size--;
  }

  private count(mark: string, name: string | null, books: number): void {
    const gain = this.gains.get(mark);
    if (!gain) return void this.gains.set(mark, { name, books });
    gain.name = name ?? gain.name;
    gain.books += books;
  }

  private saveGains(): void {
    const save = this.batch.prepared('INSERT INTO gains VALUES (?, ?, ?)');
    for (const [mark, { name, books }] of this.gains) save.run(mark, name, books);
    this.gains.clear();
  }
}
