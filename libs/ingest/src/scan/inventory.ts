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

  constructor(private readonly scan: Scan) {
    this.booksBefore = scan.catalog.count(scan.library.id);
    const [anyBook] = scan.catalog.known(scan.library.id);
    this.blank = !anyBook;
    this.scratch = new ScratchDatabase(scan.order.scratch);
    this.scratch.exec(`
      CREATE TABLE found (version TEXT, entry TEXT, turn TEXT DEFAULT 'new');
      CREATE TABLE stale (id TEXT PRIMARY KEY, version TEXT, missing INTEGER, claimed INTEGER DEFAULT 0)`);
  }

  add(version: string, entry: string): void {
    this.scratch.run('INSERT INTO found (version, entry) VALUES (?, ?)', version, entry);
  }

  /** `mustRead` names the versions to read again although the catalogue has them. */
  compare(mustRead: (version: string) => boolean = () => false): void {
    this.scratch.exec('CREATE INDEX found_by_version ON found (version)');
    for (const { id, version, missing, outdated } of this.scan.catalog.known(this.scan.library.id)) {
      if (!missing && !outdated && !mustRead(version) && this.settle(version)) continue;
      this.scratch.run(
        'INSERT INTO stale (id, version, missing) VALUES (?, ?, ?)',
        id,
        version,
        Number(missing),
      );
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
    return this.scratch.run('UPDATE stale SET claimed = 1 WHERE id = ?', id) > 0;
  }

  hasVanished(id: string): boolean {
    return this.scratch.get('SELECT 1 FROM stale WHERE id = ? AND NOT claimed', id) !== undefined;
  }

  *vanished(): Generator<string> {
    for (const { id } of this.scratch.each<Stale>('stale', 'NOT claimed AND NOT missing')) yield id;
  }

  countVanished(): number {
    return this.scratch.count('stale', 'NOT claimed AND NOT missing');
  }
}
