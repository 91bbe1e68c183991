import { basename } from 'node:path';
import type { Library } from '@anaquel/catalog';
import type { LibraryStatus } from '@anaquel/contracts';
import type { StoredLibrary } from '../store/entities';

/** A path being served, and the stored library that is believed to be there. */
export class ServedLibrary {
  /** The library in whose folder it was found. */
  parent: ServedLibrary | null = null;
  /** Its parent's last walk did not find it, so it may be turning up elsewhere. */
  notInParent = false;
  /** A scan since the start has found this very library here. */
  verified = false;
  /** The log has said how it is since the start. */
  reported = false;
  /** How long one call into it may take: longer than a disk takes to spin up, or a PDF to be read. */
  patienceMs = 15_000;
  /** The process of an earlier scan is still waiting for it. */
  hung = false;
  /** Why its last scan failed. */
  failure: string | null = null;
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

  get name(): string {
    return this.ownName ?? (basename(this.row.root) || this.row.root);
  }

  get kind(): LibraryStatus['kind'] {
    return this.row.marks.uuid === null ? 'folder' : 'calibre';
  }

  get summary(): Library {
    const { id, root, outage } = this.row;
    return { id, name: this.name, root, state: outage ? 'offline' : 'online' };
  }

  status(books: number): LibraryStatus {
    const { id, name, root, state } = this.summary;
    const { outage, lastScan } = this.row;
    return {
      id,
      name,
      path: root,
      kind: this.kind,
      state,
      books,
      reason: outage?.reason ?? null,
      problem: outage?.detail ?? this.failure,
      vanished: outage?.vanished ?? 0,
      watching: this.watching,
      lastScan,
    };
  }
}
