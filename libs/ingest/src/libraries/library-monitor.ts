import { basename } from 'node:path';
import type { LibraryStatus } from '@anaquel/contracts';
import type { Settings } from '@anaquel/platform';
import { CALIBRE_DATABASE } from '../ids';
import { isBookPart } from '../scan/folder/group-files';
import { isJunkFile } from '../scan/folder/junk';
import type { Conclusion } from '../scan/protocol';
import { FolderWatchers } from './folder-watchers';
import { probe, type Probe } from './probe';
import { RescanPace } from './rescan-pace';
import type { ServedLibrary } from './served-library';

const OFFLINE_POLL_MS = 3000;
const FIRST_RETRY_MS = 10_000;
const LAST_RETRY_MS = 3_600_000;

/** A folder that cannot be watched whole rests this many times as long as its scan takes: under 0.1% of a core. */
const REST_FACTOR = 1200;
const PROCESS_START_MS = 150;
const MAX_REST_MS = 43_200_000;

type Timer = 'change' | 'poll' | 'later';

/** Decides when one library is due for a scan: by watching, polling, retrying, or the owner's schedule. */
export class LibraryMonitor {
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
    this.scan = { startedAt: performance.now(), sawChange: false };
  }

  /** `conclusion` is null after a failure. */
  scanEnded(conclusion: Conclusion | null): void {
    const { startedAt = performance.now(), sawChange } = this.scan ?? {};
    this.scan = null;
    const found = conclusion !== null && conclusion.added + conclusion.changed + conclusion.removed > 0;
    this.pace.scanned(performance.now(), performance.now() - startedAt, found);
    if (sawChange || conclusion?.unsettled) this.changed();
    const { own, row } = this.library;
    if (!own) this.pollLater();
    // A probe cannot see a disk return to a folder further down, a fixed permission, or room on the data disk.
    const mustRetry = !conclusion || (row.outage !== null && row.outage.reason !== 'missing');
    this.retries = mustRetry ? this.retries + 1 : 0;
    const retryMs = Math.min(FIRST_RETRY_MS * 2 ** (this.retries - 1), LAST_RETRY_MS);
    const wait = mustRetry ? retryMs : this.scheduledMs(conclusion.walkMs);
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

  async watchFolders(folders: string[], watching: LibraryStatus['watching']): Promise<void> {
    const watched = await this.watchers.replace(folders, (name, renamed) => {
      const concerns = renamed || !name || isBookPart(name) || name === CALIBRE_DATABASE;
      if (concerns && !isJunkFile(name)) this.changed();
    });
    this.library.watching = watched ? watching : 'too-large';
  }

  stop(): void {
    this.stopped = true;
    this.clearTimers();
    this.watchers.close();
  }

  /** Until the next walk of a folder; 0 for none. */
  private scheduledMs(walkMs?: number): number {
    if (walkMs === undefined || this.library.own) return 0;
    const minutes = this.settings.FOLDER_SCAN_MINUTES;
    if (minutes !== undefined) return minutes * 60_000;
    return this.library.watching === 'yes'
      ? 0
      : Math.min((walkMs + PROCESS_START_MS) * REST_FACTOR, MAX_REST_MS);
  }

  private changed(): void {
    this.pace.sawChange(performance.now());
    if (this.scan) this.scan.sawChange = true;
    else if (!this.timers.has('change'))
      this.after('change', this.pace.delay(performance.now()), this.requestScan);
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
    // A folder of books is walked only when it is watched, on its schedule or on request, so its entries do not count.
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
