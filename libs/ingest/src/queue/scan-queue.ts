import { CatalogDatabase, ShownColumns } from '@anaquel/catalog';
import { DataFolder, messageOf, Settings } from '@anaquel/platform';
import { Injectable, Logger } from '@nestjs/common';
import PQueue from 'p-queue';
import { LibraryMonitor } from '../libraries/library-monitor';
import { LibraryRegistry } from '../libraries/library-registry';
import type { ServedLibrary } from '../libraries/served-library';
import type { Conclusion, Confirmation } from '../scan/protocol';
import { ScanJournal } from '../store/scan-journal';
import { LibraryStatuses } from './library-statuses';
import { ScanLauncher, type ScanRun } from './scan-launcher';

const MAX_PATIENCE_MS = 600_000;
/** A catalogue that is damaged again this soon after a rebuild is on a failing disk. */
const REBUILD_PAUSE_MS = 60_000;

const WHY_UNOPENED = {
  'too-slow': 'Reading it took too long, so it is listed by its file name.',
  'too-large': 'Reading it took too much memory, so it is listed by its file name.',
};

/** Takes the libraries' scans in turn, and sees to whatever stops one. */
@Injectable()
export class ScanQueue {
  private readonly logger = new Logger('Libraries');
  private readonly turns = new PQueue({ concurrency: 1 });
  private readonly waiting = new Map<ServedLibrary, Promise<void>>();
  private readonly confirmations = new Map<ServedLibrary, Confirmation>();
  private readonly monitors = new Map<ServedLibrary, LibraryMonitor>();
  private unfinished = 0;
  private rebuiltAt = -Infinity;
  private stopped = false;

  constructor(
    private readonly settings: Settings,
    private readonly folder: DataFolder,
    private readonly database: CatalogDatabase,
    private readonly registry: LibraryRegistry,
    private readonly launcher: ScanLauncher,
    private readonly statuses: LibraryStatuses,
    private readonly journal: ScanJournal,
    private readonly columns: ShownColumns,
  ) {
    database.on('damaged', () => void this.track(this.rebuild()));
  }

  get busy(): boolean {
    return this.unfinished > 0;
  }

  /** Resolves when a scan that began after this call has ended, with those that it led to. Never rejects. */
  async add(libraries: readonly ServedLibrary[], confirmed?: Confirmation): Promise<void> {
    const scans = libraries.map((library) => {
      if (confirmed) this.confirmations.set(library, confirmed);
      const scan = this.waiting.get(library) ?? this.track(this.scan(library));
      this.waiting.set(library, scan);
      return scan;
    });
    await Promise.all(scans);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.all([this.launcher.stop(), this.database.stopIndexing()]);
    await this.turns.onIdle();
    for (const monitor of this.monitors.values()) monitor.stop();
    // Node waits for its threads before it exits, and a probe inside a hung mount may never return.
    const stuck = this.registry.all().some(({ hung, row }) => !hung && row.outage?.reason === 'unresponsive');
    if (stuck) process.once('exit', () => process.kill(process.pid, 'SIGKILL'));
  }

  private async track(work: Promise<void>): Promise<void> {
    this.unfinished++;
    await work.catch((error: unknown) => this.logger.error(`A scan failed: ${messageOf(error)}`, error));
    this.unfinished--;
  }

  private async scan(library: ServedLibrary): Promise<void> {
    const monitor =
      this.monitors.get(library) ??
      new LibraryMonitor(library, this.settings, () => void this.add([library]));
    this.monitors.set(library, monitor);
    await this.database.reindex();
    // Before its turn, so that the other libraries do not wait for a mount that hangs.
    const responds = await monitor.responds();
    const priority = Number(library.own);
    const run = await this.turns.add(() => this.scanNow(library, monitor, responds), { priority });
    if (run?.end.kind === 'failed' && run.end.failure === 'catalog-damaged') await this.rebuild();
    else await this.add(run?.next ?? []);
    if (run?.conclusion?.postponed) await this.add([library]);
  }

  private async scanNow(
    library: ServedLibrary,
    monitor: LibraryMonitor,
    responds: boolean,
  ): Promise<ScanRun | null> {
    const confirmed = this.confirmations.get(library) ?? null;
    this.confirmations.delete(library);
    this.waiting.delete(library);
    if (!this.stopped) await this.database.searchColumns(this.columns.ids());
    if (this.stopped) return null;
    let conclusion: Conclusion | null = null;
    monitor.scanBegan();
    try {
      if (!this.registry.all().includes(library)) return null;
      const run = responds && !library.hung ? await this.launcher.run(library, monitor, confirmed) : null;
      if (run?.end.kind === 'hung') this.rescanWhenUnstuck(library, run);
      if (this.stopped) return null;
      if (run) this.handleEnd(library, run);
      conclusion =
        !run || run.end.kind === 'hung' ? await this.statuses.unresponsive(library) : run.conclusion;
      const { books, outage } = library.row;
      if (library.parent && outage?.reason === 'missing' && books === 0) await this.registry.detach(library);
      return run;
    } catch (error) {
      this.statuses.fail(library, messageOf(error));
      return null;
    } finally {
      library.hadTurn = true;
      if (this.registry.all().includes(library)) monitor.scanEnded(conclusion);
      else monitor.stop();
    }
  }

  private rescanWhenUnstuck(library: ServedLibrary, { exited }: ScanRun): void {
    library.hung = true;
    void exited.then(() => {
      // It may only be slow, as a share is in listing a huge folder.
      library.patienceMs = Math.min(library.patienceMs * 2, MAX_PATIENCE_MS);
      library.hung = false;
      return this.add([library]);
    });
  }

  private handleEnd(library: ServedLibrary, { end, next }: ScanRun): void {
    if (end.kind === 'done') library.failure = null;
    if (end.kind === 'stuck-on-book') {
      const problem = {
        ...end.book,
        cause: end.cause,
        detail: WHY_UNOPENED[end.cause],
        effect: 'unopened' as const,
      };
      this.journal.record(library.row.id, { problems: [problem] });
      next.push(library);
    }
    if (end.kind === 'failed') {
      const advice = {
        'disk-full': `The disk of ${this.folder.root} is full. Free some space, and the scan will go on.`,
        'catalog-damaged': `${this.database.file} is damaged (${end.detail}).`,
        other: end.detail,
      };
      this.statuses.fail(library, advice[end.failure]);
    }
  }

  private async rebuild(): Promise<void> {
    if (this.stopped || performance.now() - this.rebuiltAt < REBUILD_PAUSE_MS) return;
    this.rebuiltAt = performance.now();
    const reset = this.turns.add(() => this.database.reset(), { priority: 2 });
    await Promise.all([this.launcher.interrupt(), reset]);
    await this.add(this.registry.all());
  }
}
