import { Catalog } from '@anaquel/catalog';
import type { LibraryStatus, ScanSummary } from '@anaquel/contracts';
import { isRefusal, messageOf } from '@anaquel/platform';
import { Injectable, Logger } from '@nestjs/common';
import { IngestEvents } from '../ingest-events';
import { LibraryRegistry } from '../libraries/library-registry';
import type { ServedLibrary } from '../libraries/served-library';
import { type Conclusion, NOTHING_NEW } from '../scan/protocol';
import { Arrivals } from '../store/arrivals';
import { BookEdits } from '../store/book-edits';
import { ScanJournal } from '../store/scan-journal';
import { describeScan } from './progress-bar';

/** Stores how a scan ended, and tells the log and the listeners. */
@Injectable()
export class LibraryStatuses {
  private readonly logger = new Logger('Libraries');

  constructor(
    private readonly registry: LibraryRegistry,
    private readonly journal: ScanJournal,
    private readonly arrivals: Arrivals,
    private readonly edits: BookEdits,
    private readonly catalog: Catalog,
    private readonly events: IngestEvents,
  ) {}

  statusOf(library: ServedLibrary): LibraryStatus {
    try {
      return library.status(this.catalog.counts().get(library.row.id) ?? 0);
    } catch (error) {
      // A damaged catalogue is about to be rebuilt, which is when the status is wanted most.
      if (isRefusal(error, 'catalog-rebuilding')) return library.status(0);
      throw error;
    }
  }

  async conclude(library: ServedLibrary, conclusion: Conclusion, milliseconds: number): Promise<void> {
    const { added, changed, removed, outage, seen, fromScratch = false } = conclusion;
    const { id, outage: before, lastScan: previous } = library.row;
    const lastScan: ScanSummary = {
      libraryId: id,
      endedAt: new Date().toISOString(),
      seconds: milliseconds / 1000,
      added,
      changed,
      removed,
      fromScratch,
      problems: this.journal.countProblems(id),
    };
    // An empty folder may be a disk that is not mounted yet, whose books will be no arrivals.
    const counts = seen && (seen.books > 0 || seen.identity.kind === 'calibre' || library.own);
    const grew = before?.grew || (before?.vanished ? (outage?.vanished ?? 0) > before.vanished : false);
    await this.registry.update(library, {
      ...seen,
      ...(counts && { scannedAt: Math.floor(Date.now() - milliseconds) }),
      outage: outage && { ...outage, grew },
      lastScan,
    });
    const arrived = this.arrivals.announce(id);
    this.edits.announce(id);
    const status = this.statusOf(library);

    const first = !library.reported;
    library.reported = true;
    if (outage) {
      if (!before || first) this.logger.warn(`${library.name} is offline. ${outage.detail}`);
    } else {
      if (before) this.logger.log(`${library.name} is back online`);
      const news = added + changed + removed > 0 || lastScan.problems !== previous?.problems;
      if (news || first) this.logger.log(describeScan(library.name, status.books, lastScan));
      if (first && status.problem) this.logger.warn(status.problem);
      const holdsOthers =
        conclusion.nested?.length || this.registry.all().some(({ row }) => row.booksRoot === status.path);
      if (first && status.books === 0 && !library.own && !holdsOthers) {
        this.logger.warn(
          `No books were found in ${status.path}. Is it the right folder, and is its disk mounted?`,
        );
      }
    }

    if (!outage !== !before) this.tell(() => this.events.emit(outage ? 'offline' : 'online', status));
    if (arrived.length > 0) this.tell(() => this.events.emit('arrived', arrived));
    if (!outage) this.tell(() => this.events.emit('scanned', lastScan));
  }

  async unresponsive(library: ServedLibrary): Promise<Conclusion> {
    const detail = `${library.row.root} does not answer. Check its disk or network share.`;
    const conclusion: Conclusion = {
      ...NOTHING_NEW,
      outage: { reason: 'unresponsive', detail, vanished: 0 },
    };
    await this.conclude(library, conclusion, 0);
    return conclusion;
  }

  fail(library: ServedLibrary, detail: string): void {
    if (library.failure !== detail) this.logger.error(`The scan of ${library.name} failed. ${detail}`);
    library.failure = detail;
  }

  /** A listener's fault is not the scan's. */
  private tell(emit: () => void): void {
    try {
      emit();
    } catch (error) {
      this.logger.error(`A listener failed: ${messageOf(error)}`, error);
    }
  }
}
