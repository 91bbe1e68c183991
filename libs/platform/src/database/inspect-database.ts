import Database from 'better-sqlite3';
import { messageOf } from '../owner-error';
import type { ModuleSchema } from './open-database';

export function appliedMigrations(sql: Database.Database): string[] {
  const hasTable = sql.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'migrations'").get();
  return hasTable ? sql.prepare<[], string>('SELECT name FROM migrations').pluck().all() : [];
}

export function migrationNames(schemas: ModuleSchema[]): string[] {
  return schemas.flatMap(({ migrations }) =>
    migrations.map((Migration) => new Migration().name ?? Migration.name),
  );
}

/** Reads a database that a running server may be writing to. */
export function readDatabase<Result>(file: string, read: (sql: Database.Database) => Result): Result {
  const sql = new Database(file, { readonly: true });
  try {
    return read(sql);
  } finally {
    sql.close();
  }
}

/** Throws if the database is damaged. It reads the whole file. */
export function checkIntegrity(sql: Database.Database, check = 'integrity_check'): void {
  if (sql.pragma(`${check}(1)`, { simple: true }) !== 'ok') {
    throw new Database.SqliteError('it fails its integrity check', 'SQLITE_CORRUPT');
  }
}

interface Expectations {
  /** Those that it should have. */
  schemas?: ModuleSchema[];
  /** Leaves out the comparison of indexes with tables, which is slow in a large database. */
  check?: 'quick_check';
}

/** Why a database cannot be used, or null. */
export function databaseFault(file: string, { schemas, check }: Expectations = {}): string | null {
  try {
    return readDatabase(file, (sql) => {
      checkIntegrity(sql, check);
      if (!schemas) return null;
      const known = migrationNames(schemas);
      const applied = appliedMigrations(sql);
      if (!applied.some((name) => known.includes(name))) return "it does not hold Anaquel's state";
      return applied.every((name) => known.includes(name)) ? null : 'it was written by a newer Anaquel';
    });
  } catch (error) {
    return `it is damaged or of another kind (${messageOf(error)})`;
  }
}
