import type Database from 'better-sqlite3';
import { LRUCache } from 'lru-cache';

/** A head rowid is the title's length, then how badly the book is rated, then the book's number. */
export const BOOK_NUMBERS = 2 ** 26;

/** SQLite prepares a statement again whenever a bare `LIMIT ?` is bound. */
export const LIMIT = 'LIMIT ? + 0';

export function isCorruption(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(String((error as { code?: unknown } | null)?.code));
}

/** A SQLite connection that prepares each statement once, when it is first needed. */
export class PreparedSql {
  private readonly statements = new LRUCache<string, Database.Statement>({ max: 200 });

  constructor(readonly sql: Database.Database) {}

  rows<Row>(source: string, ...values: unknown[]): Row[] {
    return this.prepared(source).pluck(false).all(values) as Row[];
  }

  column<Value>(source: string, ...values: unknown[]): Value[] {
    return this.prepared(source).pluck().all(values) as Value[];
  }

  value<Value>(source: string, ...values: unknown[]): Value | undefined {
    return this.prepared(source).pluck().get(values) as Value | undefined;
  }

  /** Rows as one JSON value, which crosses into JavaScript several times faster than many small rows. */
  json<Value>(source: string, ...values: unknown[]): Value {
    return JSON.parse(this.value<string>(source, ...values) ?? 'null') as Value;
  }

  run(source: string, ...values: unknown[]): void {
    this.prepared(source).run(values);
  }

  prepared(source: string): Database.Statement {
    let statement = this.statements.get(source);
    if (!statement) this.statements.set(source, (statement = this.sql.prepare(source)));
    return statement;
  }
}
