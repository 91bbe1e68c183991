import { type Dirent, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { splitBookName } from '@anaquel/formats';
import { CALIBRE_DATABASE } from '../../ids';
import { isCalibreLibrary } from '../calibre/open-calibre';
import type { Inventory } from '../inventory';
import type { Scan } from '../scan';
import type { FolderAccess } from './folder-access';
import { type FolderBook, pathIn } from './folder-book';
import type { FolderBooks, Listing } from './folder-books';
import type { FolderWatch } from './folder-watch';
import { isFormatFolder, joinFormats } from './format-folders';
import { FOLDER_SIDECAR, isZip } from './group-files';
import { isJunkFile, isJunkFolder, whyUnsupported } from './junk';
import { Links } from './links';

const MAX_DEPTH = 64;

/** Goes through the folders of a plain library. */
export class FolderWalk {
  /** Absolute paths of the libraries inside this one. */
  readonly nested: string[] = [];
  /** Folders, within the library, that hold the books of a Calibre database that is elsewhere. */
  readonly ceded: string[] = [];
  private readonly links: Links;

  constructor(
    private readonly scan: Scan,
    private readonly inventory: Inventory,
    private readonly access: FolderAccess,
    private readonly books: FolderBooks,
    private readonly watch: FolderWatch,
  ) {
    this.links = new Links(scan, access);
  }

  /** Several `folders` are walked as one where they differ only by a format's folder: `EPUB/Verne`, `PDF/Verne`. */
  *walk(folders: string[] = ['']): Generator<FolderBook> {
    const listings: Listing[] = folders.map((folder) => ({ folder, names: [], unpacked: [] }));
    const children = new Map<string, string[]>();
    for (const listing of listings) {
      const subfolders = this.fill(listing);
      const sidecar = listing.names.find((name) => name.toLowerCase() === FOLDER_SIDECAR);
      const outerNeighbours = sidecar ? [pathIn(listing.folder, sidecar)] : listing.outerNeighbours;
      for (const name of subfolders.sort()) {
        const folder = pathIn(listing.folder, name);
        if (isFormatFolder(name)) listings.push({ folder, names: [], unpacked: [], outerNeighbours });
        // Calibre keeps a book's attachments in `data`.
        else if (!sidecar || name !== 'data') children.set(name, [...(children.get(name) ?? []), folder]);
      }
    }
    const books = this.booksIn(listings);
    yield* listings.length > 1
      ? joinFormats(books, ({ version }) => this.inventory.isCurrent(version))
      : books;
    for (const alike of children.values()) yield* this.walk(alike);
  }

  private *booksIn(listings: Listing[]): Generator<FolderBook> {
    for (const listing of listings) yield* this.books.in(listing);
  }

  /** Returns its subfolders. */
  private fill({ folder, names, unpacked }: Listing): string[] {
    const subfolders: string[] = [];
    for (const entry of this.entriesOf(folder)) {
      const { name } = entry;
      const path = pathIn(folder, name);
      if (entry.isDirectory()) {
        if (isJunkFolder(name)) continue;
        if (!this.isUnpackedEpub(path)) subfolders.push(name);
        else for (const list of [names, unpacked]) list.push(name);
      } else if (!isJunkFile(name) && (entry.isSymbolicLink() ? this.links.follows(path) : entry.isFile())) {
        const why = whyUnsupported(name);
        if (!why || isZip(name) || splitBookName(name)) names.push(name);
        else this.access.report(path, 'unsupported', why);
      }
    }
    return subfolders;
  }

  private isUnpackedEpub(path: string): boolean {
    const container = `${this.scan.root}/${path}/META-INF/container.xml`;
    return /\.k?epub$/i.test(path) && this.scan.watchdog.during(() => existsSync(container));
  }

  private entriesOf(folder: string): Dirent[] {
    const { scan, access } = this;
    const { served, dataFolder } = scan.order;
    const path = join(scan.root, folder);
    const depth = folder ? folder.split('/').length : 0;
    if (folder && path === dataFolder) return [];
    if (folder && served.some(({ root }) => root === path)) return this.nest(path);
    if (served.some(({ booksRoot }) => booksRoot === path)) {
      this.ceded.push(folder);
      return [];
    }
    if (depth > MAX_DEPTH) {
      access.report(folder, 'too-deep', `It is over ${MAX_DEPTH} folders deep.`);
      return [];
    }
    this.watch.enter(path, depth);
    const entries = access.attempt(folder, () => readdirSync(path, { withFileTypes: true })) ?? [];
    const mayBeLibrary = folder && entries.some(({ name }) => name === CALIBRE_DATABASE);
    return mayBeLibrary && isCalibreLibrary(scan, path) ? this.nest(path) : entries;
  }

  private nest(path: string): [] {
    this.nested.push(path);
    return [];
  }
}
