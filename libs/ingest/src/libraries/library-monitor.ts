import { basename } from 'node:path';
import type { Settings } from '@anaquel/platform';
import { Logger } from '@nestjs/common';
import { CALIBRE_DATABASE } from '../ids';
import { isBookPart } from '../scan/folder/group-files';
import { isJunkFile } from '../scan/folder/junk';
import { type Conclusion, MAX_WATCHED_FOLDERS, type Unwatchable } from '../scan/protocol';
import { FolderWatchers } from './folder-watchers';
import { probe, type Probe } from './probe';
import { RescanPace } from './rescan-pace';
import type { ServedLibrary } from './served-library';

const OFFLINE_POLL_MS = 3000;
const FIRST_RETRY_MS = 10_000;
const LAST_RETRY_MS = 3_600_000;

const WHY_UNWATCHED: Record<Unwatchable, string> = {
  'too-large': `has more folders than can be watched (${MAX_WATCHED_FOLDERS}, or the system's limit)`,
  'network-share': 'is on a network share, which cannot be watched',
};

type Timer = 'change' | 'poll' | 'later';

/** Decides when one library is due for a scan: by watching, polling, retrying, or the owner's schedule. */
export class LibraryMonitor {
  private readonly logger = new Logger('Libraries');
  private readonly watchers = new FolderWatchers();
  private readonly pace = new RescanPace();
  private readonly timers = new Map<Timer, NodeJS.Timeout>();
  private lastProbe: Probe | null = null;
  private scan: { startedAt: number; sawChange: boolean } | null = null;
  private retries = 0;
  private stopped = false;

  constructor(
    private readonly library: ServedLibrary,
    private readonly settings: Settings,
    private readonly requestScan: () => void,
  ) {}

  /** False if the library's mount hangs. */
  async responds(): Promise<boolean> {
    this.lastProbe = await probe(this.library.row.root);
    return this.lastProbe !== null;
  }

  scanBegan(): void {
    this.clearTimers();
    this.scan = { startedAt: Date.now(), sawChange: false };
  }

  /** `conclusion` is null after a failure. */
  scanEnded(conclusion: Conclusion | null): void {
    const { startedAt = Date.now(), sawChange } = this.scan ?? {};
    this.scan = null;
    const found = conclusion !== null && conclusion.added + conclusion.changed + conclusion.removed > 0;
    this.pace.scanned(Date.now(), Date.now() - startedAt, found);
    if (sawChange || conclusion?.unsettled) this.changed();
    const { own, kind, row } = this.library;
    if (!own) this.pollLater();
    // A probe cannot see a disk return to a folder further down, a fixed permission, or room on the data disk.
    const hidden = !conclusion || (row.outage !== null && row.outage.reason !== 'missing');
    this.retries = hidden ? this.retries + 1 : 0;
    const minutes = kind === 'folder' && !own ? this.settings.FOLDER_SCAN_MINUTES : 0;
    const wait = hidden
      ? Math.min(FIRST_RETRY_MS * 2 ** (this.retries - 1), LAST_RETRY_MS)
      : minutes * 60_000;
    if (wait > 0) this.after('later', wait, this.requestScan);
  }

  /** Calibre's database and its journal lie in the root, so one watch is enough. */
  async watchDatabase(): Promise<void> {
    const { root } = this.library.row;
    const watched = await this.watchers.replace([root], (name) => {
      const concerns = name.startsWith(CALIBRE_DATABASE) ? !name.endsWith('-shm') : name === basename(root);
      if (concerns || !name) this.changed();
    });
    this.library.watching = watched ? 'yes' : 'no';
  }

  async watchFolders(folders: string[] | Unwatchable): Promise<void> {
    const watched = await this.watchers.replace(
      typeof folders === 'string' ? [] : folders,
      (name, renamed) => {
        const concerns = renamed || !name || isBookPart(name);
        if (concerns && !isJunkFile(name)) this.changed();
      },
    );
    const watching = typeof folders === 'string' ? folders : watched ? 'yes' : 'too-large';
    if (watching !== 'yes' && watching !== this.library.watching && !this.settings.FOLDER_SCAN_MINUTES) {
      this.logger.warn(
        `${this.library.row.root} ${WHY_UNWATCHED[watching]}. Its changes are found at each start and by ` +
          '`anaquel scan`; set FOLDER_SCAN_MINUTES to scan on a schedule.',
      );
    }
    this.library.watching = watching;
  }

  stop(): void {
    this.stopped = true;
    this.clearTimers();
    this.watchers.close();
  }

  private changed(): void {
    this.pace.sawChange(Date.now());
    if (this.scan) this.scan.sawChange = true;
    else if (!this.timers.has('change')) this.after('change', this.pace.delay(Date.now()), this.requestScan);
  }

  private pollLater(): void {
    const usual = this.settings.LIBRARY_POLL_SECONDS * 1000;
    this.after(
      'poll',
      this.library.row.outage ? Math.min(usual, OFFLINE_POLL_MS) : usual,
      () => void this.poll(),
    );
  }

  private async poll(): Promise<void> {
    const { kind, row } = this.library;
    const before = this.lastProbe;
    await this.responds();
    // A folder of books is walked only when it is watched or the owner asks, so its entries do not count.
    const byContents = kind === 'calibre' || row.outage !== null || row.books === 0;
    if (
      before?.disk !== this.lastProbe?.disk ||
      (byContents && before?.contents !== this.lastProbe?.contents)
    ) {
      this.changed();
    }
    if (!this.scan) this.pollLater();
  }

  private after(name: Timer, milliseconds: number, work: () => void): void {
    clearTimeout(this.timers.get(name));
    if (!this.stopped) this.timers.set(name, setTimeout(work, milliseconds).unref());
  }

  private clearTimers(): void {
    for (const timer of this.timers.values()) clearTimeout(timer);
    this.timers.clear();
  }
}
