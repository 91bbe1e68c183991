import type { BookRecord } from '@anaquel/catalog';
import { LibraryUnavailable } from '../../outages';
import type { LibraryIdentity } from '../../store/entities';
import { BookSink } from '../book-sink';
import { type Found, Inventory } from '../inventory';
import type { Scan } from '../scan';
import { CONFIRM_HINT } from '../removal';
import type { BookRow, CalibreDatabase } from './calibre-database';
import { calibreRecord, calibreVersion } from './calibre-record';
import { followTagTable } from './tag-table';

function leavesLibrary({ folder, files }: BookRecord): boolean {
  return /^(\/|[a-z]:\/)|(^|\/)\.\.(\/|$)/i.test(folder) || files.some(({ name }) => /[/\\]/.test(name));
}

function outlineOf({ entry }: Found): [number: number, uuid: string] {
  const space = entry.indexOf(' ');
  return [Number(entry.slice(0, space)), entry.slice(space + 1)];
}

/** Brings the catalogue in step with a copy of `metadata.db`. No book folder is opened. */
export class CalibreSource {
  readonly inventory: Inventory;
  readonly sink: BookSink;
  /** Books with a higher number are arrivals, if the catalogue has never had them. */
  private readonly arrivalsAfter: number;
  private done = 0;
  private total = 0;

  constructor(
    private readonly scan: Scan,
    private readonly database: CalibreDatabase,
    private readonly marks: LibraryIdentity,
    private readonly idOf: (number: number, uuid: string) => string,
  ) {
    this.inventory = new Inventory(scan);
    this.sink = new BookSink(scan, this.inventory);
    const { lookedAt, marks: before } = scan.library;
    if (lookedAt === null || before.uuid !== marks.uuid) this.arrivalsAfter = Infinity;
    else this.arrivalsAfter = scan.catalogued ? -Infinity : before.highestNumber;
  }

  async readAll(): Promise<void> {
    await followTagTable(this.scan, this.database);
    this.total = this.database.count();
    for (const row of this.database.books()) await this.write(row, false);
  }

  async readChanges(): Promise<void> {
    const { inventory, scan, database } = this;
    let listed = 0;
    for (const outline of database.outlines()) {
      inventory.add(calibreVersion(outline), `${outline[0]} ${outline[1]}`);
      scan.progress('listing', ++listed);
    }
    inventory.compare();
    for (const found of inventory.waiting('new')) {
      if (inventory.claim(this.idOf(...outlineOf(found)))) inventory.setTurn(found, 'known');
    }
    this.refuseStranger();
    await followTagTable(scan, database);
    this.total = inventory.countWaiting();
    for (const turn of ['known', 'new'] as const) {
      for (const found of inventory.waiting(turn)) {
        await this.write(database.book(outlineOf(found)[0]), turn === 'known');
      }
      await this.sink.release();
    }
  }

  /** Calibre makes a new library in an empty mount point, and readers were let into the old one. */
  private refuseStranger(): void {
    const { library, order, root } = this.scan;
    const replaced = library.marks.uuid !== null && library.marks.uuid !== this.marks.uuid;
    if (!replaced || order.confirmed || this.inventory.countVanished() * 2 <= this.inventory.booksBefore)
      return;
    const detail = `${root} now holds another Calibre library. Check that the right disk is mounted.`;
    throw new LibraryUnavailable('mostly-gone', `${detail} ${CONFIRM_HINT}`);
  }

  private write(row: BookRow, known: boolean): Promise<void> | undefined {
    const { scan, sink } = this;
    scan.progress('reading', this.done++, this.total);
    const record = calibreRecord(row, this.idOf(row[0], row[1]), scan.library.id);
    if (leavesLibrary(record)) {
      const detail = `The database places "${record.title}" outside the library.`;
      const path = `${record.folder}/${record.files[0]?.name}`;
      sink.problems.add({ path, version: record.version, cause: 'outside', detail, effect: 'book-left-out' });
      return undefined;
    }
    if (known) return sink.update({ record, arrived: false });
    return sink.add({ record, arrived: row[0] > this.arrivalsAfter });
  }
}
