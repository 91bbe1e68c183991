import { join } from 'node:path';
import { PreparedSql } from '@anaquel/catalog';
import Database from 'better-sqlite3';

const PAGE_ROWS = 500;

/** Holds whatever grows with the library, so that a scan's memory does not. Thrown away after the scan. */
export class ScratchDatabase {
  private readonly db: PreparedSql;

  constructor(folder: string) {
    this.db = new PreparedSql(new Database(join(folder, 'scratch.db')));
    // Never committed: a small library's scan stays in the page cache.
    this.exec('PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA cache_size = -6000; BEGIN');
  }

  exec(sql: string): void {
    this.db.sql.exec(sql);
  }

  /** Returns the number of rows changed. */
  run(sql: string, ...values: unknown[]): number {
    return this.db.prepared(sql).run(...values).changes;
  }

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.db.prepared(sql).get(...values) as Row | undefined;
  }

  count(table: string, condition = 'TRUE'): number {
    return this.get<{ rows: number }>(`SELECT count(*) AS rows FROM ${table} WHERE ${condition}`)?.rows ?? 0;
  }

  /** In pages, so that the caller may write meanwhile. */
  *each<Row>(table: string, condition?: string): Generator<Row> {
    for (const page of this.pages<Row>(table, condition)) yield* page;
  }

  *pages<Row>(table: string, condition = 'TRUE'): Generator<Row[]> {
    const page = this.db.prepared(
      `SELECT rowid, * FROM ${table} WHERE rowid > ? AND (${condition}) ORDER BY rowid LIMIT ${PAGE_ROWS}`,
    );
    for (let after: number | undefined = 0; after !== undefined;) {
      const rows = page.all(after) as (Row & { rowid: number })[];
      yield rows;
      after = rows.at(-1)?.rowid;
    }
  }
}
