import { rmSync } from 'node:fs';
import Database from 'better-sqlite3';
import { Connection } from '../store/connection';
import { searchable } from '../text/fold';
import { headWords } from '../text/head-words';
import { markOf } from '../text/marks';
import { removeBooks, writeBatch } from './book-changes';
import { keepUp } from './upkeep';

const PRAGMAS = ['synchronous = NORMAL', 'wal_autocheckpoint = 16000'];
/** Holds the indexes that one statement fills in no order. */
const BATCH_CACHE = 'cache_size = -32000';
const DRIFT_NOTE = 'catalog:drift';

interface KnownBook {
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
      sql.function('head_words', (text) => headWords(text as string));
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
    this.transaction(() => removeBooks(this.catalog, ids));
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
    this.transaction(() =>
      this.setNote(DRIFT_NOTE, String(keepUp(this.catalog, Number(this.note(DRIFT_NOTE))))),
    );
    this.catalog.sql.pragma('wal_checkpoint(TRUNCATE)');
  }

  close(): void {
    this.catalog.sql.close();
  }

  private transaction(work: () => void): void {
    this.catalog.sql.transaction(work).immediate();
  }
}
