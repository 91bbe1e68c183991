import { timeZoneOffset } from '../metadata';
import type { Scan } from './scan';
import { ScratchDatabase } from './scratch-database';

/** A book in the library. `entry` is whatever its source needs to read it. */
export interface Found {
  rowid: number;
  version: string;
  entry: string;
}

/** A book in the catalogue that was not found as it is there. */
export interface Stale {
  id: string;
  version: string;
  missing: number;
}

const THIS_ZONE = `@${timeZoneOffset()}`;

/** The version of a book whose year depends on the time zone. No other is read again when that changes. */
export function inThisZone(version: string): string {
  return version + THIS_ZONE;
}

/**
 * Compares a library with the catalogue by versions alone, so that only what changed is read.
 * A found book then claims the stale book that it is; those left unclaimed have vanished.
 */
export class Inventory {
  readonly scratch: ScratchDatabase;
  /** Present books in the catalogue when the scan began. */
  readonly booksBefore: number;
  /** The catalogue had never held a book of this library. */
  readonly blank: boolean;
  private listsCurrent = false;

  /** `mustRead` names the versions to read again although the catalogue has them. */
  constructor(
    private readonly scan: Scan,
    private readonly mustRead: (version: string) => boolean,
  ) {
    this.booksBefore = scan.catalog.count(scan.library.id);
    const [anyBook] = scan.catalog.known(scan.library.id);
    this.blank = !anyBook;
    this.scratch = new ScratchDatabase(scan.order.scratch);
    this.scratch.exec(`
      CREATE TABLE found (version TEXT, entry TEXT, turn TEXT DEFAULT 'new');
      CREATE TABLE current (version TEXT PRIMARY KEY) WITHOUT ROWID;
      CREATE TABLE stale (id TEXT PRIMARY KEY, version TEXT, missing INTEGER, fate TEXT DEFAULT 'vanished')`);
  }

  add(version: string, entry: string): void {
    this.scratch.run('INSERT INTO found (version, entry) VALUES (?, ?)', version, entry);
  }

  /** Whether a book that is found with this version will need no reading. */
  isCurrent(version: string): boolean {
    for (const book of this.listsCurrent ? [] : this.catalogued()) {
      if (book.current) this.scratch.run('INSERT OR IGNORE INTO current VALUES (?)', book.version);
    }
    this.listsCurrent = true;
    return this.scratch.get('SELECT 1 FROM current WHERE version = ?', version) !== undefined;
  }

  compare(): void {
    this.scratch.exec('CREATE INDEX found_by_version ON found (version)');
    for (const { id, version, missing, current } of this.catalogued()) {
      if (current && this.settle(version)) continue;
      this.scratch.run('INSERT INTO stale (id, version, missing) VALUES (?, ?, ?)', id, version, missing);
    }
  }

  /** Takes a version off the list of those to read. False if no book was found with it. */
  settle(version: string): boolean {
    return this.scratch.run("UPDATE found SET turn = 'none' WHERE version = ?", version) > 0;
  }

  /** Whether a book was found whose version starts so. */
  has(start: string): boolean {
    return (
      this.scratch.get('SELECT 1 FROM found WHERE version BETWEEN ? AND ?', start, `${start}~`) !== undefined
    );
  }

  isSettled(version: string): boolean {
    return this.scratch.get("SELECT 1 FROM found WHERE version = ? AND turn = 'none'", version) !== undefined;
  }

  /** Books that may be `known` ones are read before the `new`. */
  setTurn({ rowid }: Found, turn: 'known' | 'undecided' | 'none'): void {
    this.scratch.run('UPDATE found SET turn = ? WHERE rowid = ?', turn, rowid);
  }

  waiting(turn: 'known' | 'undecided' | 'new'): Iterable<Found> {
    return this.scratch.each('found', `turn = '${turn}'`);
  }

  countWaiting(): number {
    return this.scratch.count('found', "turn <> 'none'");
  }

  stale(id: string): Stale | undefined {
    return this.scratch.get('SELECT * FROM stale WHERE id = ?', id);
  }

  /** Keeps a book from vanishing. False if the catalogue has no such stale book. */
  claim(id: string): boolean {
    return this.scratch.run("UPDATE stale SET fate = 'claimed' WHERE id = ?", id) > 0;
  }

  /** The book leaves, but is no loss: its files are another book's now. */
  retire(id: string): void {
    this.scratch.run("UPDATE stale SET fate = 'retired' WHERE id = ?", id);
  }

  hasVanished(id: string): boolean {
    return this.scratch.get("SELECT 1 FROM stale WHERE id = ? AND fate <> 'claimed'", id) !== undefined;
  }

  /** The vanished and the retired. */
  *leaving(): Generator<string> {
    for (const { id } of this.scratch.each<Stale>('stale', "fate <> 'claimed' AND NOT missing")) yield id;
  }

  countVanished(): number {
    return this.scratch.count('stale', "fate = 'vanished' AND NOT missing");
  }

  private *catalogued(): Generator<Stale & { current: boolean }> {
    for (const book of this.scan.catalog.known(this.scan.library.id)) {
      const version = book.version.replace(/@.*/, '');
      const sameZone = version === book.version || inThisZone(version) === book.version;
      const current = !book.missing && !book.outdated && sameZone && !this.mustRead(version);
      yield { id: book.id, version, missing: Number(book.missing), current };
    }
  }
}
