import { EventEmitter, once } from 'node:events';
import { rmSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import {
  builtFile,
  type DataFolder,
  messageOf,
  openDatabase,
  type OpenDatabase,
  Refusal,
} from '@anaquel/platform';
import { Logger, type OnApplicationShutdown } from '@nestjs/common';
import { CATALOG_MIGRATIONS } from './catalog-tables';
import { isIndexCurrent, searchesColumns } from './index-version';
import { isCorruption } from './prepared-sql';
import { Snapshot } from './snapshot';

export const CATALOG_FILE = 'catalog.db';

const logger = new Logger('Catalog');

function rebuilding(): Refusal {
  return new Refusal(
    'unavailable',
    'catalog-rebuilding',
    'The catalogue is being rebuilt. Try again in a moment.',
  );
}

/** The main thread's connection to catalog.db. It migrates and reads; a scan or the reindexing thread writes. */
export class CatalogDatabase extends EventEmitter<{ damaged: [] }> implements OnApplicationShutdown {
  private open: (OpenDatabase & { snapshot: Snapshot }) | null = null;
  private reportedDamage = false;
  private indexIsCurrent = false;
  private reindexing: Promise<void> | null = null;
  private thread: Worker | null = null;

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
      this.reportDamage(error);
      throw rebuilding();
    }
  }

  /**
   * Brings an index that another release made up to date, while reads go on. Await it before any write.
   * It never rejects: after a failure the old index serves, and the next start goes on from there.
   */
  async reindex(): Promise<void> {
    if (!this.reindexing && this.open && !this.indexIsCurrent) {
      logger.log('Updating the search index. Searches are answered meanwhile.');
      this.reindexing = this.inThread();
    }
    await this.reindexing;
  }

  /** Makes these custom columns, and no others, searchable. Nothing else may write meanwhile. It never rejects. */
  async searchColumns(ids: readonly string[]): Promise<void> {
    try {
      if (this.open && !searchesColumns(this.open.sql, ids)) await this.inThread(ids);
    } catch (error) {
      this.reportDamage(error);
    }
  }

  /** What is left undone is taken up after the next start. */
  async stopIndexing(): Promise<void> {
    await this.thread?.terminate();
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
    await this.stopIndexing();
    await closing?.dataSource.destroy();
  }

  private async inThread(columns?: readonly string[]): Promise<void> {
    const options = {
      workerData: { file: this.file, columns },
      resourceLimits: { maxOldGenerationSizeMb: 96 },
    };
    try {
      this.thread = new Worker(builtFile('reindex.thread.cjs'), options);
      const [code] = (await once(this.thread, 'exit')) as [number];
      if (code === 0) logger.log('The search index is up to date.');
    } catch (error) {
      if (isCorruption(error)) this.reportDamage(error);
      else logger.error(`Cannot update the search index: ${messageOf(error)}`);
    }
  }

  private reportDamage(error: unknown): void {
    if (this.reportedDamage) return;
    this.reportedDamage = true;
    logger.error(`Cannot read ${this.file}: ${messageOf(error)}`);
    this.emit('damaged');
  }

  private async connect(): Promise<void> {
    const database = await openDatabase({
      file: this.file,
      schemas: [{ entities: [], migrations: CATALOG_MIGRATIONS }],
      // SQLite sizes its cache in pages, so the size is set again once they are larger.
      pragmas: ['page_size = 8192', 'cache_size = -8000', 'temp_store = MEMORY'],
    });
    this.indexIsCurrent = isIndexCurrent(database.sql);
    this.open = { ...database, snapshot: new Snapshot(database.sql) };
  }
}
