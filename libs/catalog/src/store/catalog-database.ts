import { EventEmitter } from 'node:events';
import { rmSync } from 'node:fs';
import { type DataFolder, messageOf, openDatabase, type OpenDatabase, Problem } from '@anaquel/platform';
import { Logger, type OnApplicationShutdown } from '@nestjs/common';
import { CatalogTables } from './catalog-tables';
import { isCorruption } from './connection';
import { Snapshot } from './snapshot';

export const CATALOG_FILE = 'catalog.db';

const logger = new Logger('Catalog');

function rebuilding(): Problem {
  return new Problem(503, 'catalog-rebuilding', 'The catalogue is being rebuilt. Try again in a moment.');
}

/** The main thread's connection to catalog.db. It migrates and reads; only the ingest thread writes. */
export class CatalogDatabase extends EventEmitter<{ damaged: [] }> implements OnApplicationShutdown {
  private open: (OpenDatabase & { snapshot: Snapshot }) | null = null;
  private reportedDamage = false;

  private constructor(readonly file: string) {
    super();
  }

  static async open(folder: DataFolder): Promise<CatalogDatabase> {
    const database = new CatalogDatabase(folder.path(CATALOG_FILE));
    try {
      await database.connect();
    } catch (error) {
      if (!isCorruption(error)) throw error;
      await database.reset();
    }
    return database;
  }

  read<Result>(hidden: readonly string[], work: (snapshot: Snapshot) => Result): Result {
    if (!this.open) throw rebuilding();
    try {
      return this.open.snapshot.read(hidden, work);
    } catch (error) {
      if (!isCorruption(error)) throw error;
      if (!this.reportedDamage) {
        this.reportedDamage = true;
        logger.error(`Cannot read ${this.file}: ${messageOf(error)}`);
        this.emit('damaged');
      }
      throw rebuilding();
    }
  }

  /** Starts again from an empty catalogue. No writer may have the file open. */
  async reset(): Promise<void> {
    logger.warn(
      `${this.file} is damaged, so it is being rebuilt from the libraries. Readers, shelves and book ids are kept.`,
    );
    await this.onApplicationShutdown();
    for (const suffix of ['-wal', '-shm', '']) rmSync(this.file + suffix, { force: true });
    await this.connect();
    this.reportedDamage = false;
  }

  async onApplicationShutdown(): Promise<void> {
    const closing = this.open;
    this.open = null;
    await closing?.dataSource.destroy();
  }

  private async connect(): Promise<void> {
    const database = await openDatabase({
      file: this.file,
      schemas: [{ entities: [], migrations: [CatalogTables] }],
      // SQLite sizes its cache in pages, so the size is set again once they are larger.
      pragmas: ['page_size = 8192', 'cache_size = -16000', 'temp_store = MEMORY'],
    });
    this.open = { ...database, snapshot: new Snapshot(database.sql) };
  }
}
