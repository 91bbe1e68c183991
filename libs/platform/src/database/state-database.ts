import type Database from 'better-sqlite3';
import type { DataSource, EntityTarget, ObjectLiteral, Repository } from 'typeorm';
import type { DataFolder } from '../data-folder/data-folder';
import { OwnerError } from '../owner-error';
import { type ModuleSchema, openDatabase } from './open-database';
import { snapshotBeforeMigration } from './snapshots';

export const STATE_FILE = 'state.db';

/**
 * Everything irreplaceable, written by the main thread alone.
 *
 * TypeORM shares one connection, so an awaited transaction would swallow other callers' writes. Use
 * `insert`, `upsert`, `update` and `delete` on a repository (`save` and `remove` open a transaction),
 * and `transaction` below for several statements.
 */
export class StateDatabase {
  private readonly statements = new Map<string, Database.Statement>();

  private constructor(
    private readonly dataSource: DataSource,
    readonly sql: Database.Database,
  ) {}

  static async open(folder: DataFolder, schemas: ModuleSchema[]): Promise<StateDatabase> {
    const file = folder.path(STATE_FILE);
    const { dataSource, sql } = await openDatabase({
      file,
      schemas,
      pragmas: ['synchronous = FULL'],
      beforeMigrating: (connection) => snapshotBeforeMigration(folder, connection),
    }).catch((error: NodeJS.ErrnoException) => {
      if (!/^SQLITE_(CORRUPT|NOTADB|CANTOPEN|READONLY)/.test(error.code ?? '')) throw error;
      throw new OwnerError(
        `Cannot use ${file} (${error.message}). Check its permissions; if it is damaged, run "anaquel restore" with a backup or a file from the snapshots folder beside it.`,
      );
    });
    return new StateDatabase(dataSource, sql);
  }

  repository<Entity extends ObjectLiteral>(entity: EntityTarget<Entity>): Repository<Entity> {
    return this.dataSource.getRepository(entity);
  }

  /** Prepared on first use and then kept, so `source` must not hold values. */
  prepared<Row = unknown>(source: string): Database.Statement<unknown[], Row> {
    if (!this.statements.has(source)) this.statements.set(source, this.sql.prepare(source));
    return this.statements.get(source) as Database.Statement<unknown[], Row>;
  }

  /** Runs synchronous work as one commit. */
  transaction<Result>(work: () => Result): Result {
    return this.sql.transaction(work)();
  }

  async close(): Promise<void> {
    await this.dataSource.destroy();
  }
}
