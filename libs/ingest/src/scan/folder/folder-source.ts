import { setTimeout } from 'node:timers/promises';
import type { BookRecord } from '@anaquel/catalog';
import { bookIdOf, SAMPLE_LIBRARY } from '../../ids';
import { BookSink } from '../book-sink';
import { Inventory } from '../inventory';
import type { Scan } from '../scan';
import { bookOf, type FolderBook, placeInVersion } from './folder-book';
import { type Candidate, FolderIds } from './folder-ids';
import { readingAhead } from './read-ahead';
import { type FolderReading, readFolderBook } from './read-folder-book';
import { FolderWalk, SETTLE_MS } from './walk';

/** A first scan reads these at once, so that there is something to find while the walk goes on. */
const EARLY_BOOKS = 200;

/** Brings the catalogue in step with a plain folder or an OPF tree. */
export class FolderSource {
  readonly inventory: Inventory;
  readonly sink: BookSink;
  readonly walk: FolderWalk;
  /** Some file was still being written. */
  unsettled = false;
  private readonly ids: FolderIds;
  private readonly catalogued: boolean;

  constructor(
    private readonly scan: Scan,
    onFolder: (path: string) => void,
  ) {
    this.inventory = new Inventory(scan);
    this.sink = new BookSink(scan, this.inventory);
    this.walk = new FolderWalk(scan, this.sink.problems, onFolder);
    this.ids = new FolderIds(scan, this.inventory);
    this.catalogued = scan.catalogued;
  }

  /** Returns the number of books found. */
  async list(): Promise<number> {
    const { scan, inventory } = this;
    const [anyPlace] = scan.rows('book_places');
    const first = inventory.blank && !anyPlace;
    let listed = 0;
    for (const book of this.walk.books()) {
      inventory.add(book.version, JSON.stringify(book));
      scan.progress('listing', ++listed);
      if (!first || listed !== EARLY_BOOKS) continue;
      for (const found of inventory.waiting('new')) await this.read(bookOf(found), true);
      await this.sink.release();
    }
    return listed;
  }

  async readChanges(): Promise<void> {
    const { scan, inventory, ids, sink } = this;
    inventory.compare((version) => sink.problems.mayHavePassed(version));
    sink.problems.skipHopeless(inventory);
    const total = inventory.countWaiting();
    if (total + this.walk.unseenPlaces.size > 0) ids.loadCandidates();
    for (const found of ids.hasCandidates ? inventory.waiting('new') : []) {
      if (ids.mayBeKnown(bookOf(found))) inventory.setTurn(found, 'known');
    }
    let done = 0;
    // A path decides an id only once every file that could have moved away from it has been recognised.
    for (const turn of ['known', 'undecided', 'new'] as const) {
      for (const found of readingAhead(scan, inventory.waiting(turn))) {
        scan.progress('reading', done, total);
        if (await this.read(bookOf(found), turn !== 'known')) done++;
        else inventory.setTurn(found, 'undecided');
      }
      if (turn === 'undecided') await sink.release();
    }
    this.spareUnseen();
  }

  /** False if the book is to be read again with `byPlace`. */
  private async read(book: FolderBook, byPlace: boolean): Promise<boolean> {
    const { ids, scan } = this;
    const place = placeInVersion(book.version);
    if (book.freshAt && !(await this.hasSettled(book, book.freshAt))) {
      this.unsettled = true;
      this.spare(place);
      return true;
    }
    const reading = await readFolderBook(scan, book, this.sink.problems);
    if ((reading.doubtful && this.spare(place)) || reading.files.length === 0) return true;
    const recognised = ids.recognise(book.version, reading.uuid, reading.fingerprints);
    if (!recognised && !byPlace) return false;
    await this.write(book, reading, recognised ?? ids.atPlace(place));
    return true;
  }

  private write(book: FolderBook, reading: FolderReading, former?: Candidate): Promise<void> | undefined {
    const { library } = this.scan;
    const { version } = book;
    const { uuid, fingerprints, files } = reading;
    const id = former?.id ?? this.ids.mint(version, uuid, fingerprints);
    this.ids.take(id);
    const mapped = !uuid || id !== bookIdOf(library.id, uuid) || typeof former?.addedAt === 'number';
    const modifiedAt = Math.min(Date.now(), ...files.map((file) => file.modifiedAt));
    // In a rebuild, only its date tells whether a book that state.db does not map is new.
    const sinceLastScan =
      mapped || this.catalogued || (reading.addedAt ?? modifiedAt) > (library.lookedAt ?? 0);
    const established = library.lookedAt !== null || (this.scan.order.own && library.id !== SAMPLE_LIBRARY);
    const arrived = !former && established && library.marks.uuid === null && sinceLastScan;
    const addedAt = reading.addedAt ?? former?.addedAt ?? (arrived && mapped ? Date.now() : modifiedAt);
    const record: BookRecord = Object.assign(reading.metadata, {
      id,
      libraryId: library.id,
      folder: book.folder,
      files: files.map(({ name, format, size, modifiedAt: time }) => ({
        name,
        format,
        size,
        version: `${size}-${time}`,
      })),
      cover: book.cover ? { kind: 'image' as const, file: book.cover } : reading.cover,
      addedAt,
      version,
    });
    const place = mapped
      ? {
          bookId: id,
          place: placeInVersion(version),
          version,
          fingerprints: fingerprints().join(' '),
          addedAt,
        }
      : undefined;
    const incoming = { record, arrived, place };
    return former && this.inventory.claim(id) ? this.sink.update(incoming) : this.sink.add(incoming);
  }

  private async hasSettled(book: FolderBook, seenAt: number): Promise<boolean> {
    const wait = seenAt + SETTLE_MS - Date.now();
    if (wait > 0) await setTimeout(Math.min(wait, SETTLE_MS));
    return this.walk.measure(book.folder, book)?.version === book.version;
  }

  /** Leaves the book at this place as the catalogue has it. False if it offers none. */
  private spare(place: string): boolean {
    const former = this.ids.atPlace(place);
    if (!former || this.inventory.stale(former.id)?.missing !== 0) return false;
    this.ids.take(former.id);
    return this.inventory.claim(former.id);
  }

  private spareUnseen(): void {
    const { unseenPlaces, unseenFolders } = this.walk;
    for (const place of unseenPlaces) this.spare(place);
    if (unseenFolders.size === 0) return;
    for (const id of this.inventory.vanished()) {
      const steps = this.scan.catalog.peek(id)?.folder.split('/') ?? [];
      const unseen = steps.some((_, index) => unseenFolders.has(steps.slice(0, index + 1).join('/')));
      if (unseen) this.inventory.claim(id);
    }
  }
}
