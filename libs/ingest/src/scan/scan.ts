import { CatalogWriter } from '@anaquel/catalog';
import Database from 'better-sqlite3';
import type { JournalEntries } from '../store/journal-entries';
import type { StoredLibrary } from '../store/library.entity';
import { BatchWriter } from './batch-writer';
import type { ScanOrder, ServerCalls, Progress, ScanMessage } from './protocol';
import { Watchdog } from './watchdog';

const PROGRESS_INTERVAL_MS = 200;
/** The main thread commits these between two requests. */
const ROWS_PER_CALL = 250;

/** One scan at one library: what every step of it works with. */
export class Scan {
  /** Which library it is can change once, when it is identified. */
  library: StoredLibrary;
  /** What is at the path looks like that library. */
  recognised = false;
  /** False during a first scan and while the catalogue is being rebuilt. */
  catalogued = false;
  readonly root: string;
  readonly watchdog: Watchdog;
  readonly catalog: CatalogWriter;
  readonly batches: BatchWriter;
  /** Read-only. */
  readonly state: Database.Database;
  private reported = { phase: '', at: 0 };

  constructor(
    readonly order: ScanOrder,
    readonly server: ServerCalls,
    private readonly send: (message: ScanMessage) => void,
  ) {
    this.library = order.library;
    this.root = order.library.root;
    this.watchdog = new Watchdog(order.watchdog);
    this.catalog = new CatalogWriter(order.catalogFile);
    this.batches = new BatchWriter(this.catalog, order);
    this.state = new Database(order.stateFile, { readonly: true });
  }

  /** Notes live in the catalogue, so they vanish with it. */
  note(key: 'catalogued' | 'stamp'): string | null {
    return this.catalog.note(`${key}:${this.library.id}`);
  }

  setNote(key: 'catalogued' | 'stamp', value: string): void {
    if (this.note(key) !== value) this.catalog.setNote(`${key}:${this.library.id}`, value);
  }

  /** This library's rows in one of state.db's tables. */
  rows<Row>(table: 'book_places' | 'scan_problems' | 'calibre_tags'): IterableIterator<Row> {
    const sql = `SELECT * FROM ${table} WHERE libraryId = ?`;
    return this.state.prepare<[string], Row>(sql).iterate(this.library.id);
  }

  async record<List extends Exclude<keyof JournalEntries, 'tagNames'>>(
    list: List,
    rows: NonNullable<JournalEntries[List]>,
  ): Promise<void> {
    for (let start = 0; start < rows.length; start += ROWS_PER_CALL) {
      await this.server.record({ [list]: rows.slice(start, start + ROWS_PER_CALL) });
    }
  }

  /** A call into the library whose failure is an answer. */
  orNull<Result>(call: () => Result): Result | null {
    try {
      return this.watchdog.during(call);
    } catch {
      return null;
    }
  }

  progress(phase: Progress['phase'], done = 0, total: number | null = null): void {
    const at = performance.now();
    if (phase === this.reported.phase && at - this.reported.at < PROGRESS_INTERVAL_MS) return;
    this.reported = { phase, at };
    this.send({ progress: { phase, done, total } });
  }

  async close(): Promise<void> {
    await this.batches.close();
    this.state.close();
    this.catalog.close();
  }
}
