import type Database from 'better-sqlite3';
import type { DataSource, EntityTarget, ObjectLiteral, Repository } from 'typeorm';
import { DataDisk } from '../data-folder/data-disk';
import { type DataFolder, STATE_FILE } from '../data-folder/data-folder';
import { isDamage } from '../data-folder/disk-errors';
import { messageOf, OwnerError } from '../owner-error';
import { type ModuleSchema, openDatabase } from './open-database';
import { howToRestore, snapshotBeforeMigration } from './snapshots';
import { UnsavedWrites } from './unsaved-writes';

/**
 * Everything irreplaceable, written by the main thread alone.
 *
 * TypeORM shares one connection, so an awaited transaction would swallow other callers' writes. Use
 * `insert`, `upsert`, `update` and `delete` on a repository (`save` and `remove` open a transaction),
 * and `transaction` below for several statements.
 */
export class StateDatabase {
  private readonly statements = new Map<string, Database.Statement>();
  private readonly unsaved: UnsavedWrites;

  private constructor(
    private readonly dataSource: DataSource,
    readonly sql: Database.Database,
    readonly disk: DataDisk,
  ) {
    this.unsaved = new UnsavedWrites(sql, disk);
  }

  static async open(folder: DataFolder, schemas: ModuleSchema[]): Promise<StateDatabase> {
    const file = folder.path(STATE_FILE);
    const disk = new DataDisk(folder);
    disk.check();
    const { dataSource, sql } = await openDatabase({
      file,
      schemas,
      pragmas: ['synchronous = FULL'],
      beforeMigrating: (connection) => snapshotBeforeMigration(folder, connection),
    }).catch((error: unknown) => {
      if (!isDamage(error)) throw error;
      throw new OwnerError(`${file} is damaged (${messageOf(error)}).\n${howToRestore(folder)}`);
    });
    return new StateDatabase(dataSource, sql, disk);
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
    this.disk.check();
    try {
      return this.sql.transaction(work)();
    } catch (error) {
      this.disk.noteError(error);
      throw error;
    }
  }

  /**
   * Commits what has already happened and so cannot be refused, such as that a book has gone out. It does so
   * at once or, on a full disk, as soon as there is room, and then resolves. It never rejects.
   * `write` may run several times, so it must change nothing but the database.
   */
  record(write: () => void): Promise<void> {
    this.disk.check();
    return this.unsaved.add(write);
  }

  async close(): Promise<void> {
    this.unsaved.flush();
    await this.dataSource.destroy();
  }
}
