import { join } from 'node:path';
import type { BookRecord } from '@anaquel/catalog';
import { readBook } from '../../formats';
import type { Changes } from '../changes';
import type { Found } from '../inventory';
import type { Findings, LibrarySource } from '../library-source';
import type { Scan } from '../scan';
import { findBookFolders } from './book-folders';
import type { BookRow, CalibreDatabase } from './calibre-database';
import { CalibreIds } from './calibre-ids';
import { calibreRecord, calibreVersion } from './calibre-record';
import { followTagTable } from './tag-table';

/** A scan that brings more books than this opens none of their files. */
const MAX_OPENED_BOOKS = 200;
const LATEST_EDITS = 100;

function leavesLibrary({ folder, files }: BookRecord): boolean {
  return /^(\/|[a-z]:\/)|(^|\/)\.\.(\/|$)/i.test(folder) || files.some(({ name }) => /[/\\]/.test(name));
}

function outlineOf({ entry }: Found): [number: number, uuid: string] {
  const space = entry.indexOf(' ');
  return [Number(entry.slice(0, space)), entry.slice(space + 1)];
}

/** The books in a copy of `metadata.db`. */
export class CalibreSource implements LibrarySource {
  private readonly ids: CalibreIds;
  /** Books with a higher number are arrivals, if the catalogue has never had them. */
  private readonly arrivalsAfter: number;
  private done = 0;
  private total = 0;

  constructor(
    private readonly scan: Scan,
    private readonly changes: Changes,
    private readonly database: CalibreDatabase,
    private readonly findings: Findings,
  ) {
    this.ids = new CalibreIds(scan);
    const { scannedAt, identity } = scan.library;
    if (scannedAt === null || !scan.recognised) this.arrivalsAfter = Infinity;
    else this.arrivalsAfter = scan.catalogued ? -Infinity : (identity.highestNumber ?? 0);
  }

  async updateKnown(): Promise<number> {
    const { scan, database } = this;
    const { inventory } = this.changes;
    const written = scan.recognised && !inventory.blank ? await this.writeLatestEdits() : [];
    await this.ids.load(database.twins());
    if (inventory.blank) return (this.total = database.count());
    let listed = 0;
    for (const outline of database.outlines()) {
      inventory.add(calibreVersion(outline), `${outline[0]} ${outline[1]}`);
      scan.progress('listing', ++listed);
    }
    inventory.compare();
    for (const found of inventory.waiting('new')) {
      const id = this.ids.of(...outlineOf(found));
      if (inventory.claim(id)) inventory.setTurn(found, written.includes(id) ? 'none' : 'known');
    }
    this.total = inventory.countWaiting();
    // Another library's tags must not lift this one's bars.
    if (scan.recognised) await this.writeWaiting('known');
    return this.total - this.done;
  }

  async addOthers(): Promise<void> {
    await followTagTable(this.scan, this.database);
    if (this.changes.inventory.blank) {
      for (const row of this.database.books()) await this.write(row, false);
      return;
    }
    if (!this.scan.recognised) await this.writeWaiting('known');
    await this.writeWaiting('new');
  }

  finish(): Findings {
    this.database.close();
    return { ...this.findings, bookFolders: findBookFolders(this.scan, this.findings.identity) };
  }

  /** So that an edit does not wait until all of a large library has been compared. Returns the ids. */
  private async writeLatestEdits(): Promise<string[]> {
    const { catalog, library } = this.scan;
    const written: string[] = [];
    const rows = this.database.lastChanged(LATEST_EDITS);
    await this.ids.load(this.database.twins(rows.map(([, uuid]) => uuid)));
    for (const row of rows) {
      const record = this.recordOf(row);
      const isPresent = catalog.libraryOf(record.id) === library.id;
      if (!isPresent || leavesLibrary(record) || catalog.peek(record.id)?.version === record.version)
        continue;
      await this.changes.update({ record, arrived: false });
      written.push(record.id);
    }
    await this.changes.commit();
    return written;
  }

  private recordOf(row: BookRow): BookRecord {
    const [number, uuid] = row;
    const record = calibreRecord(row, this.ids.of(number, uuid), this.scan.library.id);
    if (this.ids.isUnique(uuid)) record.keys = [uuid];
    return record;
  }

  private async writeWaiting(turn: 'known' | 'new'): Promise<void> {
    for (const found of this.changes.inventory.waiting(turn)) {
      await this.write(this.database.book(outlineOf(found)[0]), turn === 'known');
    }
    await this.changes.release();
  }

  private write(row: BookRow, known: boolean): Promise<void> | undefined {
    const { scan, changes } = this;
    scan.progress('reading', this.done++, this.total);
    const record = this.recordOf(row);
    if (leavesLibrary(record)) {
      const detail = `The database places "${record.title}" outside the library.`;
      const path = `${record.folder}/${record.files[0]?.name}`;
      changes.problems.add({
        path,
        version: record.version,
        cause: 'outside',
        detail,
        effect: 'book-left-out',
      });
      return undefined;
    }
    if (known) return changes.update({ record, arrived: false });
    const incoming = { record, arrived: row[0] > this.arrivalsAfter };
    if (this.total > MAX_OPENED_BOOKS || !incoming.arrived) return changes.add(incoming);
    return this.addExportedUuid(record).then(() => changes.add(incoming));
  }

  /** A book that was exported and added again has a new UUID, and its old one inside its EPUB. */
  private async addExportedUuid(record: BookRecord): Promise<void> {
    const { library, watchdog } = this.scan;
    const files = record.files.filter(({ format }) => format === 'epub').map(({ name }) => name);
    if (files.length === 0 || this.changes.problems.fatal(record.version)) return;
    const { exportedUuid } = await watchdog.reading(
      { version: record.version, path: `${record.folder}/${files[0]}` },
      () => readBook(join(library.booksRoot ?? library.root, record.folder), { files }),
    );
    if (exportedUuid) record.keys = [...(record.keys ?? []), exportedUuid];
  }
}
