import { mkdir, rm } from 'node:fs/promises';
import { CatalogDatabase } from '@anaquel/catalog';
import type { ScanStep } from '@anaquel/contracts';
import { DataFolder, STATE_FILE } from '@anaquel/platform';
import { Injectable, Logger } from '@nestjs/common';
import type { LibraryMonitor } from '../libraries/library-monitor';
import { LibraryRegistry } from '../libraries/library-registry';
import type { ServedLibrary } from '../libraries/served-library';
import type { Conclusion, Confirmation, ScanEnd, ServerCalls } from '../scan/protocol';
import { RenameNews } from '../store/rename-news';
import { ScanJournal } from '../store/scan-journal';
import { ScanProcess } from './scan-process';
import { showProgress } from './progress-bar';
import { ProgressMeter } from './progress-meter';
import { LibraryStatuses } from './library-statuses';

const SCRATCH_FOLDER = 'scanning';

export interface ScanRun {
  end: ScanEnd;
  /** Resolves when its process is gone, which for a hung one can be much later. */
  exited: Promise<unknown>;
  conclusion: Conclusion | null;
  /** Libraries that this scan showed to need one too. */
  next: ServedLibrary[];
}

/** Runs one scan in its process, and does for it what only the server may. */
@Injectable()
export class ScanLauncher {
  private readonly logger = new Logger('Libraries');
  private running: { scan: ScanProcess; meter: ProgressMeter } | null = null;
  /** The running scan, and those that hang. */
  private readonly unfinished = new Set<ScanProcess>();
  private stopped = false;

  constructor(
    private readonly folder: DataFolder,
    private readonly database: CatalogDatabase,
    private readonly registry: LibraryRegistry,
    private readonly journal: ScanJournal,
    private readonly statuses: LibraryStatuses,
    private readonly renames: RenameNews,
  ) {}

  get step(): ScanStep | null {
    return this.running?.meter.step ?? null;
  }

  async run(
    library: ServedLibrary,
    monitor: LibraryMonitor,
    confirmed: Confirmation | null,
  ): Promise<ScanRun> {
    const startedAt = performance.now();
    const run: ScanRun = { end: { kind: 'done' }, exited: Promise.resolve(), conclusion: null, next: [] };
    const scratch = this.folder.path(SCRATCH_FOLDER);
    const removeScratch = (): Promise<void> => rm(scratch, { recursive: true, force: true, maxRetries: 3 });
    await removeScratch();
    await mkdir(scratch);
    if (this.stopped) return run;

    const meter = new ProgressMeter(library);
    const hideProgress = showProgress(
      () => meter.step,
      (line) => this.logger.log(line),
    );
    const others = (): ServedLibrary[] => this.registry.all().filter((other) => other !== library);
    const wasUnread = library.unread;
    const server: ServerCalls = {
      identify: async (matches, identity) => {
        const displaced = await this.registry.identify(library, matches, identity);
        if (displaced) run.next.push(displaced);
        return library.row;
      },
      record: (entries) => Promise.resolve(this.journal.record(library.row.id, entries)),
      renameTags: (renames) => Promise.resolve(this.renames.tell(renames)),
      watchDatabase: () => monitor.watchDatabase(),
      watchFolders: (folders, watching) => monitor.watchFolders(folders, watching),
      conclude: async (conclusion) => {
        hideProgress();
        if (conclusion.nested) run.next.push(...this.registry.nest(library, conclusion.nested));
        const { bookFolders } = conclusion;
        if (bookFolders !== undefined) run.next.push(...this.registry.placeBooks(library, bookFolders));
        if (conclusion.postponed) run.next.push(...this.registry.mayClaim(library));
        else await this.statuses.conclude(library, conclusion, performance.now() - startedAt);
        if (wasUnread && !library.unread) run.next.push(...others());
        library.postponed = conclusion.postponed ?? false;
        run.conclusion = conclusion;
      },
    };
    const order = {
      library: library.row,
      own: library.own,
      confirmed,
      served: this.registry.all().map(({ row: { id, root, booksRoot } }) => ({ id, root, booksRoot })),
      othersUnseen: !library.own && this.registry.mayClaim(library).length > 0,
      othersUnread: !library.own && others().some(({ unread }) => unread),
      dataFolder: this.folder.root,
      catalogFile: this.database.file,
      stateFile: this.folder.path(STATE_FILE),
      scratch,
    };
    try {
      const { patienceMs } = library;
      const scan = new ScanProcess({ order, patienceMs }, server, (progress) => meter.update(progress));
      this.unfinished.add(scan);
      void scan.exited.then(() => this.unfinished.delete(scan));
      this.running = { scan, meter };
      run.end = await scan.ended;
      run.exited = scan.exited;
      return run;
    } finally {
      this.running = null;
      hideProgress();
      await removeScratch();
    }
  }

  async interrupt(): Promise<void> {
    await this.running?.scan.stop();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.all([...this.unfinished].map((scan) => scan.stop()));
  }
}
