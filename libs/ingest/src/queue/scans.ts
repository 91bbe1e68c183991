import type { IngestStatus, LibraryStatus, ScanStep } from '@anaquel/contracts';
import { DataFolder, Refusal, Settings } from '@anaquel/platform';
import {
  Injectable,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
  type OnModuleInit,
} from '@nestjs/common';
import { SAMPLE_LIBRARY } from '../ids';
import { checkPaths } from '../libraries/check-paths';
import { LibraryRegistry } from '../libraries/library-registry';
import { ScanQueue } from './scan-queue';
import { LibraryStatuses } from './library-statuses';
import { ScanLauncher } from './scan-launcher';

/** Lets the first requests after a start have the processor. */
const FIRST_SCAN_DELAY_MS = 50;

/** Keeps the catalogue in step with the libraries, and says how they are. */
@Injectable()
export class Scans implements OnModuleInit, OnApplicationBootstrap, OnModuleDestroy {
  private firstScanDue = true;

  constructor(
    private readonly settings: Settings,
    private readonly folder: DataFolder,
    private readonly registry: LibraryRegistry,
    private readonly queue: ScanQueue,
    private readonly launcher: ScanLauncher,
    private readonly statuses: LibraryStatuses,
  ) {}

  async onModuleInit(): Promise<void> {
    const roots = this.settings.LIBRARY_PATH;
    await this.registry.load(roots);
    if (roots.length > 0) await checkPaths(this.registry.all(), this.folder.root);
    else this.registry.addOwn(SAMPLE_LIBRARY, 'Sample library', this.folder.path(SAMPLE_LIBRARY));
  }

  onApplicationBootstrap(): void {
    setTimeout(() => this.firstScanDue && void this.request(), FIRST_SCAN_DELAY_MS);
  }

  onModuleDestroy(): Promise<void> {
    this.firstScanDue = false;
    return this.queue.stop();
  }

  /** True while a scan is due or running. */
  get scanning(): boolean {
    return this.firstScanDue || this.queue.busy;
  }

  /** Scans one library or all. Resolves when that has ended, however it did. */
  request(libraryId?: string): Promise<void> {
    if (libraryId === undefined) this.firstScanDue = false;
    return this.queue.add(this.registry.all().filter(({ row }) => (libraryId ?? row.id) === row.id));
  }

  /**
   * Takes an offline library's missing books as deleted. It scans once more, and keeps any that are back.
   * `shown` is the number that the owner agreed to; it may be left out unless the loss has grown.
   */
  confirmDeletion(libraryId: string, shown?: number): Promise<void> {
    const library = this.registry.get(libraryId);
    const outage = library?.row.outage;
    if (!library || !outage?.vanished) {
      throw new Refusal(
        'conflict',
        'nothing-to-confirm',
        'No deletion in this library is waiting to be confirmed.',
      );
    }
    if (shown === undefined ? outage.grew : shown < outage.vanished) {
      const message = `More books have gone since. To remove all of them, confirm with books=${outage.vanished}.`;
      throw new Refusal('conflict', 'deletion-grew', message);
    }
    return this.queue.add([library], outage);
  }

  /**
   * Serves a folder that Anaquel itself writes into. It is not watched: move whole files in, then `request`
   * its scan, and `ScanJournal.bookAt` has their ids. Call it from `onModuleInit`.
   */
  addOwnFolder(libraryId: string, name: string, root: string): void {
    this.registry.addOwn(libraryId, name, root);
  }

  progress(): ScanStep | null {
    return this.launcher.step;
  }

  libraries(): LibraryStatus[] {
    return this.registry.all().map((library) => this.statuses.statusOf(library));
  }

  status(): IngestStatus {
    const libraries = this.libraries();
    const books = libraries.reduce((sum, library) => sum + library.books, 0);
    return { books, scanning: this.scanning, scan: this.progress(), libraries };
  }
}
