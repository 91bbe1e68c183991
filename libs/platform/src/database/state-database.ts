import type Database from 'better-sqlite3';
import type { DataSource, EntityTarget, ObjectLiteral, Repository } from 'typeorm';
import type { DataFolder } from '../data-folder/data-folder';
import { type ModuleSchema, openDatabase } from './open-database';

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
    const { dataSource, sql } = await openDatabase({
      file: folder.path(STATE_FILE),
      schemas,
      pragmas: ['synchronous = FULL'],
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
