import { mkdirSync } from 'node:fs';
import { Libraries } from '@anaquel/catalog';
import { isInside } from '@anaquel/files';
import { StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { freeId } from '../ids';
import { type LibraryIdentity, StoredLibrary } from '../store/library.entity';
import { ServedLibrary } from './served-library';

function blankRow(id: string, root: string): StoredLibrary {
  const unscanned = { books: 0, scannedAt: null, lastScan: null, outage: null };
  const identity: LibraryIdentity = { kind: 'folder', sampleFiles: [] };
  return { id, root, booksRoot: null, parentId: null, given: false, identity, ...unscanned };
}

/** Which library is at which path. A library that is no longer served keeps its row, for when it is again. */
@Injectable()
export class LibraryRegistry {
  private served: ServedLibrary[] = [];
  private readonly rows = new Map<string, StoredLibrary>();

  constructor(
    private readonly state: StateDatabase,
    private readonly libraries: Libraries,
  ) {}

  all(): readonly ServedLibrary[] {
    return this.served;
  }

  get(id: string): ServedLibrary | undefined {
    return this.served.find(({ row }) => row.id === id);
  }

  /** Goes by paths alone and touches no library, so that a start never waits for a disk. */
  async load(roots: string[]): Promise<void> {
    for (const row of await this.state.repository(StoredLibrary).find()) this.rows.set(row.id, row);
    for (const root of roots) this.serve(root, null);
    for (const parent of this.served) {
      for (const { parentId, root } of this.rows.values()) {
        const inside = parentId === parent.row.id && root !== '' && isInside(parent.row.root, root);
        if (inside && !this.served.some(({ row }) => row.root === root)) this.serve(root, parent);
      }
    }
    for (const row of this.rows.values()) {
      if (row.given !== roots.includes(row.root)) await this.store(Object.assign(row, { given: !row.given }));
    }
    this.publish();
  }

  addOwn(id: string, name: string, root: string): void {
    mkdirSync(root, { recursive: true });
    const row = this.rows.get(id) ?? blankRow(id, root);
    this.served.push(new ServedLibrary(Object.assign(row, { root }), this.rows.has(id), name));
    this.publish();
  }

  /** Takes the libraries that a walk of `parent` came upon. Returns those that are new, back or gone. */
  nest(parent: ServedLibrary, roots: string[]): ServedLibrary[] {
    const children = this.served.filter((library) => library.parent === parent);
    for (const child of children) child.notInParent = !roots.includes(child.row.root);
    const unserved = roots.filter((root) => !this.served.some(({ row }) => row.root === root));
    const added = unserved.map((root) => this.serve(root, parent));
    this.publish();
    return [...added, ...children.filter(({ notInParent, row }) => notInParent !== (row.outage !== null))];
  }

  /**
   * Binds a path to the first of `matches` that is not being served elsewhere, or else to a new library.
   * Returns the path that lost its library to this one, if any.
   */
  async identify(
    library: ServedLibrary,
    matches: string[],
    identity: LibraryIdentity,
  ): Promise<ServedLibrary | undefined> {
    const { root, books } = library.row;
    const free = matches.find((id) => {
      const elsewhere = this.get(id);
      // Two known paths can trade places, as Docker volumes do. A new path never takes a served library.
      return !elsewhere || elsewhere.notInParent || (books > 0 && !elsewhere.verified);
    });
    const match = this.rows.get(free ?? '');
    const elsewhere = match && this.get(match.id);
    if (match) {
      if (library.stored) await this.store({ ...library.row, root: '', given: false });
      if (elsewhere) this.vacate(elsewhere);
      library.row = { ...match, root, outage: match.outage ?? library.row.outage };
    } else if (!library.stored && identity.uuid) {
      const id = freeId(identity.uuid, (other) => this.rows.has(other));
      library.row = { ...library.row, id, identity };
    }
    library.verified = true;
    library.stored = true;
    await this.update(library, {
      parentId: library.parent?.row.id ?? null,
      given: !library.parent && !library.own,
    });
    return elsewhere;
  }

  /**
   * Notes where a Calibre library's book folders are. Returns the libraries that must now list them or leave
   * them alone. Folders that are nowhere may be on a disk that is away, and stay this library's.
   */
  placeBooks(library: ServedLibrary, folder: string | null): ServedLibrary[] {
    const { root, booksRoot: before } = library.row;
    const around = (path: string | null): ServedLibrary[] =>
      this.served.filter(({ row }) => path !== null && isInside(row.root, path));
    const found = folder ?? (around(before).length > 0 ? before : null);
    library.row.booksRoot = found === root ? null : found;
    library.lacksBookFolders = folder === null;
    if (library.row.booksRoot === before) return [];
    return [...around(before), ...around(library.row.booksRoot)].filter((other) => other !== library);
  }

  /** The libraries that may yet turn out to keep their book folders in this one. */
  mayClaim(library: ServedLibrary): ServedLibrary[] {
    return this.served.filter(
      (other) =>
        other !== library && !other.own && (!other.hadTurn || (other.lacksBookFolders && !library.postponed)),
    );
  }

  async update(library: ServedLibrary, changes: Partial<StoredLibrary>): Promise<void> {
    Object.assign(library.row, changes);
    this.publish();
    if (library.stored) await this.store(library.row);
  }

  /** Stops serving a nested library whose folder is gone for good. */
  async detach(library: ServedLibrary): Promise<void> {
    this.served = this.served.filter((other) => other !== library);
    await this.update(library, { parentId: null, outage: null });
  }

  private serve(root: string, parent: ServedLibrary | null): ServedLibrary {
    const row = [...this.rows.values()].find((stored) => stored.root === root);
    const library = new ServedLibrary(row ?? this.provisionalRow(root), row !== undefined);
    library.parent = parent;
    this.served.push(library);
    return library;
  }

  private vacate(library: ServedLibrary): void {
    if (library.notInParent) this.served = this.served.filter((other) => other !== library);
    library.row = this.provisionalRow(library.row.root);
    library.stored = false;
  }

  private provisionalRow(root: string): StoredLibrary {
    return blankRow(
      freeId(root, (id) => this.rows.has(id)),
      root,
    );
  }

  private async store(row: StoredLibrary): Promise<void> {
    this.rows.set(row.id, row);
    await this.state.repository(StoredLibrary).upsert(row, ['id']);
  }

  private publish(): void {
    for (const library of this.served) library.tellApartFrom(this.served);
    this.libraries.replace(this.served.map(({ summary }) => summary));
  }
}
