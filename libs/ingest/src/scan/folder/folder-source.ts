import { UNKNOWN_TAGS } from '@anaquel/catalog';
import { bookIdOf, SAMPLE_LIBRARY } from '../../ids';
import type { Changes, IncomingBook } from '../changes';
import type { Found, Inventory } from '../inventory';
import type { Findings, LibrarySource } from '../library-source';
import { MIN_MASS_DELETION } from '../offline-guard';
import type { Scan } from '../scan';
import { forgottenBars, lastingBars } from './bars';
import { editedReading } from './edited-reading';
import { FolderAccess } from './folder-access';
import { bookOf, type FolderBook, pathIn, placeInVersion, reportedPath } from './folder-book';
import { FolderBooks } from './folder-books';
import { type Candidate, FolderIds } from './folder-ids';
import { FolderReader, type FolderReading } from './folder-reader';
import { folderRecord } from './folder-record';
import { FolderWatch } from './folder-watch';
import { FOLDER_SIDECAR } from './group-files';
import { FolderWalk } from './walk';

/** A first scan reads these at once, so that there is something to find while the walk goes on. */
const EARLY_BOOKS = 200;
const SAMPLE_FILES = 32;
/** Ends the version of a book that may yet turn out to be a Calibre database's. */
const UNCONFIRMED = '@early';
const BARS_KEPT =
  'The metadata that tagged it is gone, or may be, so it stays barred. To lift that, put an OPF of its name beside it.';

/** Calibre names a book's folder `Title (12)`. Its tags are then in a database, which may be elsewhere. */
function mayBeCalibres({ folder }: FolderBook): boolean {
  return / \(\d+\)$/.test(folder);
}

function isWithin(path: string, folders: Set<string>): boolean {
  const steps = path.split('/');
  return folders.has('') || steps.some((_, index) => folders.has(steps.slice(0, index + 1).join('/')));
}

/** The books in a plain folder or an OPF tree. */
export class FolderSource implements LibrarySource {
  private readonly inventory: Inventory;
  private readonly access: FolderAccess;
  private readonly books: FolderBooks;
  private readonly watch: FolderWatch;
  private readonly walk: FolderWalk;
  private readonly reader: FolderReader;
  private readonly ids: FolderIds;
  /** Early books that may be a Calibre database's. Null once the walk has ended. */
  private provisional: IncomingBook[] | null = [];
  private hasSidecars = false;
  private listed = 0;
  private walkMs = 0;
  private done = 0;
  private total = 0;

  constructor(
    private readonly scan: Scan,
    private readonly changes: Changes,
  ) {
    this.inventory = changes.inventory;
    this.access = new FolderAccess(scan, changes.problems);
    this.books = new FolderBooks(scan, this.inventory, this.access);
    this.watch = new FolderWatch(scan);
    this.walk = new FolderWalk(scan, this.inventory, this.access, this.books, this.watch);
    this.reader = new FolderReader(scan, changes.problems);
    this.ids = new FolderIds(scan, this.inventory);
  }

  async updateKnown(): Promise<number | null> {
    const { inventory, ids } = this;
    const started = performance.now();
    await this.list();
    if (!(await this.watch.begin())) this.books.unsettled = true;
    const awaitsOthers = this.awaitsOthers();
    await this.confirmEarlyBooks(awaitsOthers || this.scan.order.othersUnread);
    inventory.compare();
    this.walkMs = performance.now() - started;
    this.changes.problems.skipHopeless(inventory);
    for (const found of awaitsOthers ? inventory.waiting('new') : []) {
      if (mayBeCalibres(bookOf(found))) return null;
    }
    this.total = inventory.countWaiting();
    if (this.total + this.access.unseenPlaces.size > 0) ids.loadCandidates();
    for (const found of ids.hasCandidates ? inventory.waiting('new') : []) {
      if (ids.mayBeKnown(bookOf(found))) inventory.setTurn(found, 'known');
    }
    await this.readWaiting('known');
    this.accountForUnlisted();
    return this.total - this.done;
  }

  /** A path decides an id only once every file that could have moved away from it has been recognised. */
  async addOthers(): Promise<void> {
    await this.readWaiting('undecided');
    await this.changes.release();
    await this.readWaiting('new');
  }

  finish(): Findings {
    this.reader.close();
    const spread = this.inventory.scratch.each<Found>(
      'found',
      `rowid % ${Math.ceil(this.listed / SAMPLE_FILES) || 1} = 0`,
    );
    const sampleFiles = [...spread]
      .map(bookOf)
      .flatMap(({ folder, archive, files: [file] }): [string, number][] => {
        const path = pathIn(folder, archive ?? file?.name ?? '');
        const size = this.books.sizeOf(path);
        return size === undefined ? [] : [[path, size]];
      });
    const { walkMs, walk, books } = this;
    return {
      identity: { kind: 'folder', sampleFiles, hasSidecars: this.hasSidecars },
      nested: walk.nested,
      unsettled: books.unsettled,
      walkMs,
    };
  }

  private async list(): Promise<void> {
    const { scan, inventory } = this;
    const [anyPlace] = scan.rows('book_places');
    const first = inventory.blank && !anyPlace && (scan.recognised || scan.library.books === 0);
    for (const book of this.walk.walk()) {
      inventory.add(book.version, JSON.stringify(book));
      this.hasSidecars ||= book.sidecar !== undefined;
      scan.progress('listing', ++this.listed);
      if (!first || this.listed !== EARLY_BOOKS) continue;
      for (const found of inventory.waiting('new')) {
        const early = bookOf(found);
        if (scan.order.othersUnseen && mayBeCalibres(early)) continue;
        await this.read(early, true);
        inventory.setTurn(found, 'none');
      }
      await this.changes.release();
    }
  }

  /** Whether a library that is yet to be scanned could claim book folders here. */
  private awaitsOthers(): boolean {
    const { othersUnseen, served } = this.scan.order;
    return othersUnseen || this.walk.nested.some((path) => !served.some(({ root }) => root === path));
  }

  private async confirmEarlyBooks(inDoubt: boolean): Promise<void> {
    const books = this.provisional ?? [];
    this.provisional = null;
    if (books.length === 0) return;
    if (inDoubt) return this.inventory.scratch.exec("UPDATE found SET turn = 'new'");
    await this.changes.rewrite(books);
  }

  private async readWaiting(turn: 'known' | 'undecided' | 'new'): Promise<void> {
    for (const found of this.inventory.waiting(turn)) {
      this.scan.progress('reading', this.done, this.total);
      if (await this.read(bookOf(found), turn !== 'known')) this.done++;
      else this.inventory.setTurn(found, 'undecided');
    }
  }

  /** False if the book is to be read again with `byPlace`. */
  private async read(found: FolderBook, byPlace: boolean): Promise<boolean> {
    const { ids } = this;
    const book = this.asBefore(found);
    const place = placeInVersion(book.version);
    if (book.fresh && !(await this.books.hasSettled(book))) {
      this.spare(place);
      return true;
    }
    const asFound = await this.reader.read(book);
    const reading = book.hasEdits ? editedReading(this.scan, book, asFound) : asFound;
    if (book.parts && reading.differentBooks) {
      for (const part of book.parts) await this.read(part, true);
      return true;
    }
    if ((reading.doubtful && this.spare(place)) || reading.files.length === 0) return true;
    const recognised = ids.recognise(book, reading);
    if (recognised || byPlace) await this.write(book, reading, recognised ?? ids.atPlace(place));
    else this.expectEdit(place, reading);
    return byPlace || recognised !== undefined;
  }

  /** A stray file does not become a sidecar's book by being left alone with it. */
  private asBefore(book: FolderBook): FolderBook {
    const { sidecar, version } = book;
    if (sidecar?.toLowerCase() !== FOLDER_SIDECAR) return book;
    const former = this.ids.atPlace(placeInVersion(version));
    if (!former?.bars || !this.ids.barsOf(former).outsider) return book;
    return { ...book, sidecar: undefined, cover: undefined, neighbours: [sidecar], outsider: true };
  }

  /** New bytes at an old path are an edit and no loss, unless all that happened may be that another disk is here. */
  private expectEdit(place: string, { metadata }: FolderReading): void {
    const { scan } = this;
    const id = this.ids.atPlace(place)?.id;
    if (
      id &&
      (scan.recognised || this.listed < MIN_MASS_DELETION || scan.catalog.peek(id)?.title === metadata.title)
    ) {
      this.inventory.claim(id);
    }
  }

  private write(book: FolderBook, reading: FolderReading, former?: Candidate): Promise<void> | undefined {
    const { scan, changes, ids } = this;
    const { library } = scan;
    const { version } = book;
    const { uuid, fingerprints, files } = reading;
    const id = former?.id ?? ids.mint(version, uuid, fingerprints);
    ids.take(id);
    const merged = former && files.length > 1 ? ids.takeMerged(former, fingerprints) : [];
    for (const other of merged) changes.merge(other.id, id);

    const earlier = former
      ? [former, ...merged].map((candidate) => ids.barsOf(candidate))
      : forgottenBars(scan);
    const bars = lastingBars(earlier, reading.bars, reading.hasSidecar);
    if (bars !== reading.bars) {
      const path = reportedPath(book, files[0]?.name ?? '');
      changes.problems.add({ path, version, cause: 'bars-kept', detail: BARS_KEPT, effect: 'listed' });
    }

    const ownsUuid = uuid !== null && id === bookIdOf(library.id, uuid);
    const mapped = !ownsUuid || typeof former?.addedAt === 'number';
    const modifiedAt = Math.min(Date.now(), ...files.map((file) => file.modifiedAt));
    // In a rebuild, only its date tells whether a book that state.db does not map is new.
    const sinceLastScan =
      mapped || scan.catalogued || (reading.addedAt ?? modifiedAt) > (library.scannedAt ?? 0);
    const arrived = !former && sinceLastScan && this.hasArrivals();
    const addedAt = reading.addedAt ?? former?.addedAt ?? (arrived && mapped ? Date.now() : modifiedAt);
    const prints = mapped ? fingerprints() : [];
    const keys = [(ownsUuid ? uuid : reading.exportedUuid) ?? [], prints].flat();
    const record = folderRecord(book, reading, bars, { id, libraryId: library.id, addedAt, keys });
    const place = mapped
      ? {
          bookId: id,
          place: placeInVersion(version),
          version,
          fingerprints: prints.join(' '),
          addedAt,
          bars: JSON.stringify(bars),
        }
      : undefined;
    const incoming = { record, arrived, place };
    if (mayBeCalibres(book) && (this.provisional || (scan.order.othersUnread && !this.hasTagsKnown(id)))) {
      this.provisional?.push({ ...incoming });
      // With no version of the book's, so that the next scan reads it again.
      incoming.record = { ...record, tags: [], bars: [UNKNOWN_TAGS], version: version + UNCONFIRMED };
    }
    return former && this.inventory.claim(id) ? changes.update(incoming) : changes.add(incoming);
  }

  private hasTagsKnown(id: string): boolean {
    return this.scan.catalog.peek(id)?.version.endsWith(UNCONFIRMED) === false;
  }

  /** Not in a first scan, nor when the owner has let another library take this one's place. */
  private hasArrivals(): boolean {
    const { library, order, recognised } = this.scan;
    if (order.own) return library.scannedAt !== null || library.id !== SAMPLE_LIBRARY;
    return (
      library.scannedAt !== null && library.identity.kind === 'folder' && (recognised || !order.confirmed)
    );
  }

  /** Leaves the book at this place as the catalogue has it. False if it offers none. */
  private spare(place: string): boolean {
    const former = this.ids.atPlace(place);
    if (!former || this.inventory.stale(former.id)?.missing !== 0) return false;
    this.ids.take(former.id);
    return this.inventory.claim(former.id);
  }

  /** Books that the walk could not see stay, and those that are a Calibre library's now are no loss. */
  private accountForUnlisted(): void {
    const { unseenPlaces, unseenPaths } = this.access;
    const ceded = new Set(this.walk.ceded);
    for (const place of unseenPlaces) this.spare(place);
    for (const id of unseenPaths.size + ceded.size > 0 ? this.inventory.leaving() : []) {
      const { folder = '', files = [] } = this.scan.catalog.peek(id) ?? {};
      const paths = files.map(({ name }) => pathIn(folder, name));
      if (paths.some((path) => isWithin(path, ceded))) this.inventory.retire(id);
      else if (paths.some((path) => isWithin(path, unseenPaths))) this.inventory.claim(id);
    }
  }
}
