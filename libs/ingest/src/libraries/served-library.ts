import { basename, dirname, sep } from 'node:path';
import type { Library } from '@anaquel/catalog';
import type { LibraryStatus } from '@anaquel/contracts';
import type { StoredLibrary } from '../store/library.entity';

function noBookFolders(root: string): string {
  return (
    `${root} has Calibre's database, but its book folders are not there, so no book can be sent. ` +
    'Check that their disk is mounted, and add their folder to LIBRARY_PATH.'
  );
}

/** A path being served, and the stored library that is believed to be there. */
export class ServedLibrary {
  /** The library in whose folder it was found. */
  parent: ServedLibrary | null = null;
  /** Its parent's last walk did not find it, so it may be turning up elsewhere. */
  notInParent = false;
  /** A scan since the start has found this very library here. */
  verified = false;
  /** It has had a turn to be scanned since the start, however that ended. */
  hadTurn = false;
  /** Its last scan made way for others. */
  postponed = false;
  /** The log has said how it is since the start. */
  reported = false;
  /** How long one call into it may take: longer than a disk takes to spin up, or a PDF to be read. */
  patienceMs = 15_000;
  /** The process of an earlier scan is still waiting for it. */
  hung = false;
  /** Why its last scan failed. */
  failure: string | null = null;
  lacksBookFolders = false;
  private distinction: string | null = null;
  watching: LibraryStatus['watching'] = 'no';

  constructor(
    public row: StoredLibrary,
    /** False until a scan has found something at the path. */
    public stored: boolean,
    /** Set for a folder that Anaquel itself writes. */
    private readonly ownName?: string,
  ) {}

  get own(): boolean {
    return this.ownName !== undefined;
  }

  /** It is unreadable and has never been read, so nothing says where its books are. */
  get unread(): boolean {
    return this.row.outage?.reason === 'unreadable' && this.row.scannedAt === null;
  }

  get name(): string {
    const name = this.ownName ?? (basename(this.row.root) || this.row.root);
    return this.distinction ? `${name} (${this.distinction})` : name;
  }

  /** Among libraries of one name, each is named by the nearest parent folder that is its alone. */
  tellApartFrom(others: readonly ServedLibrary[]): void {
    const upward = ({ row }: ServedLibrary): string[] => row.root.split(sep).reverse();
    const own = upward(this);
    const namesakes = others
      .filter((other) => other !== this)
      .map(upward)
      .filter(([name]) => name === own[0]);
    const alone = own.find((step, index) => namesakes.every((steps) => steps[index] !== step));
    this.distinction = namesakes.length > 0 && !this.own ? alone || dirname(this.row.root) : null;
  }

  get kind(): LibraryStatus['kind'] {
    return this.row.identity.kind;
  }

  get summary(): Library {
    const { id, root, booksRoot, outage } = this.row;
    return { id, name: this.name, root: booksRoot ?? root, state: outage ? 'offline' : 'online' };
  }

  status(books: number): LibraryStatus {
    const { id, name, state } = this.summary;
    const { root, outage, lastScan } = this.row;
    return {
      id,
      name,
      path: root,
      kind: this.kind,
      state,
      books,
      reason: outage?.reason ?? null,
      problem: outage?.detail ?? this.failure ?? (this.lacksBookFolders ? noBookFolders(root) : null),
      lacksBookFolders: this.lacksBookFolders && !outage && !this.failure,
      vanished: outage?.vanished ?? 0,
      watching: this.watching,
      lastScan,
    };
  }
}
