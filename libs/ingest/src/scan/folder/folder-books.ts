import { type Stats, statSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { OpenFile, openFolderArchive, ZipArchive } from '@anaquel/formats';
import { readSidecar } from '../../formats';
import { bookIdOf, digest } from '../../ids';
import { EDITS_FILE } from '../../inbox/edits';
import type { Inventory } from '../inventory';
import type { Scan } from '../scan';
import type { FolderAccess } from './folder-access';
import { type FolderBook, type FolderFile, pathIn, placeOf } from './folder-book';
import { type FileGroup, groupFiles, type SidecarClues } from './group-files';
import { zippedBooks } from './zipped-books';

/** A file is whole once it has stayed the same for this long. */
const SETTLE_MS = 1000;

/** One folder's entries that may be parts of books. */
export interface Listing {
  folder: string;
  names: string[];
  /** Those of the names that are EPUBs kept as folders. */
  unpacked: string[];
  /** The sidecar above a format's subfolder. */
  outerNeighbours?: string[];
}

function stateOf(stats: Stats | null): string {
  return `${stats?.size} ${stats?.mtimeMs}`;
}

/** Tells the books in a folder by names, sizes and times. It opens only archives, and a sidecar among several books. */
export class FolderBooks {
  /** Some file was still being written. */
  unsettled = false;

  constructor(
    private readonly scan: Scan,
    private readonly inventory: Inventory,
    private readonly access: FolderAccess,
  ) {}

  *in(listing: Listing): Generator<FolderBook> {
    const open = (name: string): OpenFile => new OpenFile(this.absolute(pathIn(listing.folder, name)));
    const cover = listing.names.find((name) => /^cover\.(jpe?g|png|webp)$/i.test(name));
    const clues = (sidecar: string): SidecarClues =>
      this.clues(
        () => open(sidecar),
        (group) => {
          const asOwner = this.measure(listing, { ...group, sidecar, cover });
          return asOwner !== null && this.inventory.isCurrent(asOwner.version);
        },
      );
    for (const group of groupFiles(listing.names, clues)) {
      const book = this.measure(listing, group);
      if (!book) continue;
      const mayHoldBooks = book.files.length === 1 && book.files[0]?.format.endsWith('zip');
      yield* mayHoldBooks && !this.inventory.isCurrent(book.version) ? this.openZip(book) : [book];
    }
  }

  /** Waits until a book that had only just been written has had time to change again, and says if it has not. */
  async hasSettled({ fresh }: FolderBook): Promise<boolean> {
    if (!fresh) return true;
    const wait = fresh.at + SETTLE_MS - performance.now();
    if (wait > 0) await setTimeout(wait);
    const settled = fresh.files.every(([path, state]) => stateOf(this.stat(path)) === state);
    this.unsettled ||= !settled;
    return settled;
  }

  sizeOf(path: string): number | undefined {
    return this.scan.orNull(() => statSync(this.absolute(path)))?.size;
  }

  /** Null if one of its files cannot be seen. */
  private measure(listing: Listing, group: FileGroup): FolderBook | null {
    const { folder, unpacked, outerNeighbours } = listing;
    const place = placeOf(folder, group.key);
    const fresh: [string, string][] = [];
    let state = folder;
    let whole = true;
    const see = (path: string, needed = true): Stats | null => {
      const stats = this.stat(path);
      state += `/${path} ${stateOf(stats)}`;
      if (stats && Date.now() - stats.ctimeMs < SETTLE_MS) fresh.push([path, stateOf(stats)]);
      whole &&= stats !== null || !needed;
      return stats;
    };
    const files = group.files.map(({ name, format }): FolderFile => {
      const path = pathIn(folder, name);
      if (!unpacked.includes(name)) {
        const stats = see(path);
        return { name, format, size: stats?.size ?? 0, modifiedAt: Math.round(stats?.mtimeMs ?? 0) };
      }
      const names = this.access.attempt(path, () => openFolderArchive(this.absolute(path)).names(/./));
      whole &&= names !== null;
      const parts = (names ?? []).map((part) => see(`${path}/${part}`));
      const size = parts.reduce((sum, part) => sum + (part?.size ?? 0), 0);
      const modifiedAt = Math.round(parts.reduce((latest, part) => Math.max(latest, part?.mtimeMs ?? 0), 0));
      return {
        name,
        format,
        size,
        modifiedAt,
        unpacked: true,
        checksum: digest(String([names, parts.map(stateOf)])),
      };
    });
    for (const name of [group.sidecar ?? [], group.neighbours ?? []].flat()) see(pathIn(folder, name));
    for (const path of outerNeighbours ?? []) see(path);
    if (group.cover) see(pathIn(folder, group.cover), false);
    const hasEdits = this.scan.order.own && listing.names.includes(EDITS_FILE);
    if (hasEdits) see(pathIn(folder, EDITS_FILE));
    if (!whole) {
      this.access.unseenPlaces.add(place);
      return null;
    }
    const book: FolderBook = { ...group, folder, files, outerNeighbours, version: place + digest(state) };
    if (hasEdits) book.hasEdits = true;
    if (fresh.length > 0 && !this.scan.order.own) book.fresh = { at: performance.now(), files: fresh };
    return book;
  }

  private openZip(whole: FolderBook): FolderBook[] {
    const { access } = this;
    const [{ name, format }] = whole.files as [FolderFile];
    const path = pathIn(whole.folder, name);
    const sidecars = [whole.sidecar ?? [], whole.neighbours ?? []]
      .flat()
      .map((own) => pathIn(whole.folder, own));
    const neighboursState = [...sidecars, ...(whole.outerNeighbours ?? [])]
      .map((own) => stateOf(this.stat(own)))
      .join();
    const list = (): FolderBook[] =>
      new OpenFile(this.absolute(path)).use((file) => {
        const zip = new ZipArchive(file);
        // One FictionBook in a zip is a format of its own.
        if (format !== 'zip' && zip.names(/\.fb2$/i).length < 2) return [whole];
        return zippedBooks(whole, zip, {
          neighboursState,
          clues: (sidecar) => this.clues(() => zip.open(sidecar)),
          leaveOut: (entry, { cause, message }) =>
            access.report(`${path}/${entry}`, cause, message, whole.version),
        });
      });
    if (format !== 'zip') return this.scan.orNull(list) ?? [whole];
    const books = access.attempt(path, list);
    if (!books && whole.fresh) {
      this.unsettled = true;
      access.unseenPaths.add(path);
    }
    return books ?? [];
  }

  private clues(open: () => OpenFile, hasVersion: (group: FileGroup) => boolean = () => false): SidecarClues {
    const { catalog, library } = this.scan;
    const sidecar = this.scan.orNull(() => open().use(readSidecar));
    const former = sidecar?.uuid ? catalog.peek(bookIdOf(library.id, sidecar.uuid)) : null;
    return {
      title: sidecar?.title ?? '',
      authors: sidecar?.authors ?? [],
      owned: (group) =>
        group.files.some(({ name }) => former?.files.some((own) => own.name === name)) || hasVersion(group),
    };
  }

  private stat(path: string): Stats | null {
    return this.access.attempt(path, () => statSync(this.absolute(path)));
  }

  private absolute(path: string): string {
    return `${this.scan.root}/${path}`;
  }
}
