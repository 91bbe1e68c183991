import Database from 'better-sqlite3';
import { DataSource, type MigrationInterface } from 'typeorm';
import { OwnerError } from '../owner-error';
import { appliedMigrations, migrationNames } from './inspect-database';

/** The tables that one module owns. */
export interface ModuleSchema {
  entities: (new () => object)[];
  migrations: (new () => MigrationInterface)[];
}

export interface OpenDatabase {
  dataSource: DataSource;
  /** The connection under `dataSource`, for prepared SQL and synchronous transactions. */
  sql: Database.Database;
}

interface OpenOptions {
  file: string;
  schemas: ModuleSchema[];
  /** Applied in order, before the journal mode is set. */
  pragmas: string[];
  beforeMigrating?: (sql: Database.Database) => void;
}

/** Opens a database in WAL mode and migrates it. One from a newer release is refused untouched. */
export async function openDatabase(options: OpenOptions): Promise<OpenDatabase> {
  const { file, schemas, pragmas, beforeMigrating } = options;
  const migrations = schemas.flatMap((schema) => schema.migrations);
  const known = migrationNames(schemas);
  let sql!: Database.Database;
  let applied: string[] = [];

  const dataSource = new DataSource({
    type: 'better-sqlite3',
    driver: Database,
    database: file,
    entities: schemas.flatMap((schema) => schema.entities),
    migrations,
    enableWAL: true,
    prepareDatabase(connection: Database.Database) {
      sql = connection;
      applied = appliedMigrations(sql);
      if (applied.some((name) => !known.includes(name))) {
        throw new OwnerError(`${file} was written by a newer Anaquel. Upgrade again, or restore a backup.`);
      }
      for (const pragma of pragmas) sql.pragma(pragma);
    },
  });
  try {
    await dataSource.initialize();
    if (applied.length < known.length) {
      if (applied.length > 0) beforeMigrating?.(sql);
      await dataSource.runMigrations({ transaction: 'all' });
    }
  } catch (error) {
    sql?.close();
    throw error;
  }
  return { dataSource, sql };
}
