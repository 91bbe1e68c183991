import { bookIdOf, freeId } from '../../ids';
import type { BookPlace } from '../../store/journal-entries';
import type { Inventory, Stale } from '../inventory';
import type { Scan } from '../scan';
import type { ScratchDatabase } from '../scratch-database';
import { barringTags } from '../tag-changes';
import { type Bars, SIDECAR } from './bars';
import { type FolderBook, placeInVersion } from './folder-book';
import type { FolderReading } from './folder-reader';

/** A book that the library has held, and that no file has turned out to be yet. */
export interface Candidate {
  id: string;
  /** Null when state.db has no row for it: its id comes from its sidecar's UUID. */
  addedAt: number | null;
  bars: BookPlace['bars'];
}

const ADD_CANDIDATE =
  'INSERT INTO candidates VALUES (@id, @place, @version, @addedAt, @bars, @missing, @unchanged, @occupied)';

/** Stands for a fingerprint that was never taken. */
function sizeAndName({ size, name }: { size: number; name: string }): string {
  return `${size}/${name}`;
}

/** Works out which book a changed, moved or returning file is. Each id is given out once. */
export class FolderIds {
  private readonly scratch: ScratchDatabase;
  private candidates = 0;
  private hasUnmapped = false;

  constructor(
    private readonly scan: Scan,
    private readonly inventory: Inventory,
  ) {
    this.scratch = inventory.scratch;
    this.scratch.exec(`
      CREATE TABLE candidates (
        id TEXT PRIMARY KEY, place TEXT, version TEXT, addedAt INTEGER, bars TEXT, missing INTEGER,
        unchanged INTEGER, occupied INTEGER);
      CREATE INDEX candidates_by_place ON candidates (place);
      CREATE TABLE prints (size INTEGER, fingerprint TEXT, id TEXT);
      CREATE INDEX prints_by_size ON prints (size, fingerprint);
      CREATE TABLE taken (id TEXT PRIMARY KEY) WITHOUT ROWID`);
  }

  get hasCandidates(): boolean {
    return this.candidates > 0;
  }

  /** After the inventory's comparison. */
  loadCandidates(): void {
    const { scratch, inventory, scan } = this;
    const add = (
      candidate: Candidate & { place: string; version: string; missing: number },
      prints: string[],
    ): void => {
      const state = {
        unchanged: Number(inventory.has(candidate.version)),
        occupied: Number(inventory.has(candidate.place)),
      };
      this.candidates += scratch.run(ADD_CANDIDATE, { ...candidate, ...state });
      for (const print of prints)
        scratch.run('INSERT INTO prints VALUES (?, ?, ?)', parseInt(print), print, candidate.id);
    };
    for (const { bookId: id, fingerprints, ...row } of scan.rows<BookPlace>('book_places')) {
      const stale = inventory.stale(id);
      if (!stale && (inventory.isSettled(row.version) || scan.catalog.peek(id))) continue;
      add({ ...row, id, missing: stale?.missing ?? 1 }, fingerprints.split(' '));
    }
    for (const { id, version, missing } of scratch.each<Stale>(
      'stale',
      'id NOT IN (SELECT id FROM candidates)',
    )) {
      const place = placeInVersion(version);
      // Its files were never opened, and may turn up without their sidecar.
      const files = inventory.has(place) ? [] : (scan.catalog.peek(id)?.files ?? []);
      this.hasUnmapped = true;
      add({ id, place, version, missing, addedAt: null, bars: null }, files.map(sizeAndName));
    }
  }

  mayBeKnown({ version, files, sidecar }: FolderBook): boolean {
    const sameSize = ({ size }: { size: number }): unknown =>
      this.scratch.get('SELECT 1 FROM prints WHERE size = ?', size);
    if (sidecar && this.hasUnmapped) return true;
    return this.atPlace(placeInVersion(version)) !== undefined || files.some(sameSize);
  }

  /** What barred it. Where state.db does not say, it was a sidecar. */
  barsOf({ id, bars }: Candidate): Bars {
    if (bars) return JSON.parse(bars) as Bars;
    return { tags: barringTags(this.scan.catalog.peek(id) ?? { tags: [] }), sources: [SIDECAR] };
  }

  /** The book that was at this place, whatever is there now. */
  atPlace(place: string): Candidate | undefined {
    return this.find('place = ? ORDER BY missing, rowid DESC', place);
  }

  /** The book that these very files were, or that has this UUID. Content counts for more than a path. */
  recognise({ version, files }: FolderBook, { uuid, fingerprints }: FolderReading): Candidate | undefined {
    if (!this.hasCandidates) return undefined;
    const place = placeInVersion(version);
    const mappedHere = this.find('place = ? AND addedAt IS NOT NULL', place);
    return (
      this.find('place = ? AND version = ?', place, version) ??
      (mappedHere && this.withContent(fingerprints(), 'place = ?', place)[0]) ??
      (uuid ? this.find('id = ? AND NOT unchanged', bookIdOf(this.scan.library.id, uuid)) : undefined) ??
      // A copy takes no id from an original that is still there.
      this.withContent(fingerprints(), `NOT ${uuid ? 'occupied' : 'unchanged'} ORDER BY missing`)[0] ??
      (uuid ? undefined : this.withContent(files.map(sizeAndName), 'TRUE')[0])
    );
  }

  /** The books that the other files of `former` were, until they were joined to it. */
  takeMerged(former: Candidate, fingerprints: () => string[]): Candidate[] {
    if (former.addedAt === null) return [];
    const isOwn = (print: string): unknown =>
      this.scratch.get(
        'SELECT 1 FROM prints WHERE size = ? AND fingerprint = ? AND id = ?',
        parseInt(print),
        print,
        former.id,
      );
    const merged = this.withContent(
      fingerprints().filter((print) => !isOwn(print)),
      'NOT occupied AND NOT missing',
    );
    for (const { id } of merged) this.take(id);
    return merged;
  }

  take(id: string): void {
    this.scratch.run('INSERT OR IGNORE INTO taken VALUES (?)', id);
    if (this.hasCandidates) this.candidates -= this.scratch.run('DELETE FROM candidates WHERE id = ?', id);
  }

  /** Derived, so that a scan that is repeated after a crash comes to the same ids. */
  mint(version: string, uuid: string | null, fingerprints: () => string[]): string {
    const libraryId = this.scan.library.id;
    const fromUuid = uuid && bookIdOf(libraryId, uuid);
    if (fromUuid && !this.isTaken(fromUuid)) return fromUuid;
    return freeId(`${libraryId}/${placeInVersion(version)}/${fingerprints().join()}`, (id) =>
      this.isTaken(id),
    );
  }

  private isTaken(id: string): boolean {
    const taken = this.scratch.get('SELECT 1 FROM taken WHERE id = ?', id) ?? this.find('id = ?', id);
    return Boolean(taken ?? (!this.inventory.blank && this.scan.catalog.peek(id)));
  }

  private withContent(prints: string[], condition: string, ...values: string[]): Candidate[] {
    const sql = `id IN (SELECT id FROM prints WHERE size = ? AND fingerprint = ?) AND ${condition}`;
    return prints.flatMap((print) => this.find(sql, parseInt(print), print, ...values) ?? []);
  }

  private find(condition: string, ...values: unknown[]): Candidate | undefined {
    if (!this.hasCandidates) return undefined;
    return this.scratch.get(`SELECT id, addedAt, bars FROM candidates WHERE ${condition} LIMIT 1`, ...values);
  }
}
