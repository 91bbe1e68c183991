import { bookIdOf, freeId } from '../../ids';
import type { BookPlace } from '../../store/entities';
import type { Inventory, Stale } from '../inventory';
import type { Scan } from '../scan';
import type { ScratchDatabase } from '../scratch-database';
import { type FolderBook, placeInVersion } from './folder-book';

/** A book that the library has held, and that no file has turned out to be yet. */
export interface Candidate {
  id: string;
  /** Null when state.db has no row for it: its id comes from its sidecar's UUID. */
  addedAt: number | null;
}

/** Works out which book a changed, moved or returning file is. Each id is given out once. */
export class FolderIds {
  private readonly scratch: ScratchDatabase;
  private candidates = 0;

  constructor(
    private readonly scan: Scan,
    private readonly inventory: Inventory,
  ) {
    this.scratch = inventory.scratch;
    this.scratch.exec(`
      CREATE TABLE candidates (
        id TEXT PRIMARY KEY, place TEXT, version TEXT, addedAt INTEGER, missing INTEGER,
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
      id: string,
      place: string,
      version: string,
      addedAt: number | null,
      missing: number,
    ): void => {
      const values = [
        id,
        place,
        version,
        addedAt,
        missing,
        Number(inventory.has(version)),
        Number(inventory.has(place)),
      ];
      this.candidates += scratch.run(
        'INSERT OR REPLACE INTO candidates VALUES (?, ?, ?, ?, ?, ?, ?)',
        ...values,
      );
    };
    for (const { id, version, missing } of scratch.each<Stale>('stale')) {
      add(id, placeInVersion(version), version, null, missing);
    }
    for (const { bookId, place, version, fingerprints, addedAt } of scan.rows<BookPlace>('book_places')) {
      const stale = inventory.stale(bookId);
      if (!stale && (inventory.isSettled(version) || scan.catalog.peek(bookId))) continue;
      add(bookId, place, version, addedAt, stale?.missing ?? 1);
      for (const print of fingerprints.split(' ')) {
        scratch.run('INSERT INTO prints VALUES (?, ?, ?)', parseInt(print), print, bookId);
      }
    }
  }

  mayBeKnown({ version, files }: FolderBook): boolean {
    const sameSize = ({ size }: { size: number }): unknown =>
      this.scratch.get('SELECT 1 FROM prints WHERE size = ?', size);
    return this.atPlace(placeInVersion(version)) !== undefined || files.some(sameSize);
  }

  /** The book that was at this place, whatever is there now. */
  atPlace(place: string): Candidate | undefined {
    return this.find('place = ? ORDER BY missing, rowid DESC', place);
  }

  /** The book that these very files were, or that has this UUID. Content counts for more than a path. */
  recognise(version: string, uuid: string | null, fingerprints: () => string[]): Candidate | undefined {
    if (!this.hasCandidates) return undefined;
    const place = placeInVersion(version);
    const withContent = (condition: string, ...values: string[]): Candidate | undefined => {
      const sql = `id IN (SELECT id FROM prints WHERE size = ? AND fingerprint = ?) ${condition}`;
      return fingerprints()
        .map((print) => this.find(sql, parseInt(print), print, ...values))
        .find(Boolean);
    };
    const mappedHere = this.find('place = ? AND addedAt IS NOT NULL', place);
    return (
      this.find('place = ? AND version = ?', place, version) ??
      (mappedHere && withContent('AND place = ?', place)) ??
      (uuid ? this.find('id = ? AND NOT unchanged', bookIdOf(this.scan.library.id, uuid)) : undefined) ??
      // A copy takes no id from an original that is still there.
      withContent(`AND NOT ${uuid ? 'occupied' : 'unchanged'} ORDER BY missing`)
    );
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

  private find(condition: string, ...values: unknown[]): Candidate | undefined {
    if (!this.hasCandidates) return undefined;
    return this.scratch.get(`SELECT id, addedAt FROM candidates WHERE ${condition} LIMIT 1`, ...values);
  }
}
