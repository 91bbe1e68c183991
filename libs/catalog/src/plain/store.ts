import { hash } from 'node:crypto';
import Database from 'better-sqlite3';
import type { BookRecord } from '../book-record';

export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

export function nameId(name: string): string {
  return hash('sha1', fold(name) || name, 'base64url').slice(0, 10);
}

export function isCorruption(error: unknown): boolean {
  return error instanceof Database.SqliteError && /CORRUPT|NOTADB/.test(error.code);
}

export function openStore(file: string): Database.Database {
  const sql = new Database(file);
  sql.pragma('journal_mode = WAL');
  sql.exec(`CREATE TABLE IF NOT EXISTS books (id TEXT PRIMARY KEY, library TEXT, version TEXT, missing INTEGER, record TEXT);
    CREATE TABLE IF NOT EXISTS notes (key TEXT PRIMARY KEY, value TEXT)`);
  return sql;
}

export class CatalogWriter {
  private readonly sql: Database.Database;

  constructor(file: string) {
    this.sql = openStore(file);
  }

  *known(libraryId: string): IterableIterator<{ id: string; version: string; missing: boolean }> {
    const rows = this.sql.prepare<[string], { id: string; version: string; missing: number }>(
      'SELECT id, version, missing FROM books WHERE library = ?',
    );
    for (const row of rows.all(libraryId)) yield { ...row, missing: row.missing === 1 };
  }

  count(libraryId: string): number {
    return this.sql
      .prepare('SELECT count(*) FROM books WHERE library = ? AND NOT missing')
      .pluck()
      .get(libraryId) as number;
  }

  peek(id: string): { folder: string; tags: string[] } | null {
    const record = this.sql
      .prepare<[string], string>('SELECT record FROM books WHERE id = ?')
      .pluck()
      .get(id);
    return record ? (JSON.parse(record) as BookRecord) : null;
  }

  idsTagged(libraryId: string, tag: string): string[] {
    const records = this.sql
      .prepare<[string], string>('SELECT record FROM books WHERE library = ? AND NOT missing')
      .pluck()
      .all(libraryId);
    return records
      .map((text) => JSON.parse(text) as BookRecord)
      .filter(({ tags }) => tags.map(nameId).includes(nameId(tag)))
      .map(({ id }) => id);
  }

  upsert(records: BookRecord[]): void {
    const put = this.sql.prepare('REPLACE INTO books VALUES (?, ?, ?, 0, ?)');
    this.sql.transaction(() =>
      records.forEach((book) => put.run(book.id, book.libraryId, book.version, JSON.stringify(book))),
    )();
  }

  markMissing(ids: string[]): void {
    this.sql
      .prepare('UPDATE books SET missing = 1 WHERE id IN (SELECT value FROM json_each(?))')
      .run(JSON.stringify(ids));
  }

  note(key: string): string | null {
    return (
      this.sql.prepare<[string], string>('SELECT value FROM notes WHERE key = ?').pluck().get(key) ?? null
    );
  }

  setNote(key: string, value: string): void {
    this.sql.prepare('REPLACE INTO notes VALUES (?, ?)').run(key, value);
  }

  finish(): void {
    this.sql.pragma('wal_checkpoint');
  }

  close(): void {
    this.sql.close();
  }
}
