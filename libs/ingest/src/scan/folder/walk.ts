import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import { isInside } from '@anaquel/catalog';
import { splitBookName } from '@anaquel/formats';
import { whyUnreadable } from '../../formats';
import { CALIBRE_DATABASE, digest } from '../../ids';
import { unavailable } from '../../outages';
import { hasCalibreDatabase } from '../calibre/database-copy';
import { type Scan, timeZoneOffset } from '../scan';
import type { ProblemList } from '../problem-list';
import { type FolderBook, pathIn, placeOf } from './folder-book';
import { type FileGroup, groupFiles, isBookPart } from './group-files';
import { isJunkFile, isJunkFolder } from './junk';

const MAX_DEPTH = 64;
/** A file is whole once it has stayed the same for this long. */
export const SETTLE_MS = 1000;
const TIME_ZONE = timeZoneOffset();

/** Lists the books under a plain folder by names, sizes and times. It opens no file. */
export class FolderWalk {
  /** Absolute paths of the libraries inside this one. */
  readonly nested: string[] = [];
  /** Folders that could not be read, and places whose files could not be: their books have not vanished. */
  readonly unseenFolders = new Set<string>();
  readonly unseenPlaces = new Set<string>();
  private readonly realPaths = new Map<string, string | null>();

  constructor(
    private readonly scan: Scan,
    private readonly problems: ProblemList,
    private readonly onFolder: (path: string) => void,
  ) {}

  *books(folder = '', depth = 0): Generator<FolderBook> {
    const path = join(this.scan.root, folder);
    const entries = this.list(folder, path, depth);
    const names: string[] = [];
    const folders: string[] = [];
    for (const entry of entries) {
      const { name } = entry;
      if (entry.isDirectory()) {
        if (!isJunkFolder(name)) folders.push(name);
      } else if (isJunkFile(name)) continue;
      else if (entry.isSymbolicLink() ? this.follows(pathIn(folder, name)) : entry.isFile()) names.push(name);
    }
    const groups = groupFiles(names);
    for (const group of groups) {
      const book = this.measure(folder, group);
      if (book) yield book;
    }
    // Calibre keeps a book's attachments in `data`.
    const isBookFolder = groups[0]?.sidecar?.toLowerCase() === 'metadata.opf';
    for (const name of folders.sort()) {
      if (!isBookFolder || name !== 'data') yield* this.books(pathIn(folder, name), depth + 1);
    }
  }

  /** Null if one of its files cannot be seen. */
  measure(folder: string, { key, files, sidecar, cover }: FileGroup): FolderBook | null {
    const place = placeOf(folder, key);
    const now = Date.now();
    let state = `${TIME_ZONE} ${folder}`;
    let fresh = false;
    const stat = (name: string): Stats | null => {
      const path = pathIn(folder, name);
      const stats = this.attempt(path, () => statSync(`${this.scan.root}/${path}`));
      state += `/${name} ${stats?.size} ${stats?.mtimeMs}`;
      fresh ||= now - (stats?.ctimeMs ?? 0) < SETTLE_MS;
      return stats;
    };
    const measured = files.flatMap(({ name, format }) => {
      const stats = stat(name);
      return stats ? { name, format, size: stats.size, modifiedAt: Math.round(stats.mtimeMs) } : [];
    });
    if (measured.length < files.length || (sidecar && !stat(sidecar))) {
      this.unseenPlaces.add(place);
      return null;
    }
    if (cover) stat(cover);
    const freshAt = fresh && !this.scan.order.own ? now : undefined;
    return { folder, key, files: measured, sidecar, cover, version: place + digest(state), freshAt };
  }

  private list(folder: string, path: string, depth: number): Dirent[] {
    const { order } = this.scan;
    if (folder && path === order.dataFolder) return [];
    if (folder && order.roots.includes(path)) return this.nest(path);
    if (depth > MAX_DEPTH) return this.report(folder, 'too-deep', `It is over ${MAX_DEPTH} folders deep.`);
    this.onFolder(path);
    const entries = this.attempt(folder, () => readdirSync(path, { withFileTypes: true }));
    if (!entries) this.unseenFolders.add(folder);
    const mayBeLibrary = folder && entries?.some(({ name }) => name === CALIBRE_DATABASE);
    if (mayBeLibrary && this.attempt(folder, () => hasCalibreDatabase(path)) !== false)
      return this.nest(path);
    return entries ?? [];
  }

  private nest(path: string): [] {
    this.nested.push(path);
    return [];
  }

  /** Only links to files that lie in a library but that no walk reaches. So no loop is ever followed. */
  private follows(link: string): boolean {
    const name = basename(link);
    if (isJunkFolder(name) && !splitBookName(name)) return false;
    const target = this.attempt(link, () => realpathSync.native(join(this.scan.root, link)));
    const stats = target && this.attempt(link, () => statSync(target));
    if (!target || !stats || !(stats.isDirectory() || isBookPart(name))) return false;
    const home = this.homeOf(target);
    if (!home) this.report(link, 'outside', `It leads to ${target}. Add that to LIBRARY_PATH to serve it.`);
    if (!home || !stats.isFile()) return false;
    const hidden = relative(home, target).split(sep).slice(0, -1).some(isJunkFolder);
    return hidden || !splitBookName(basename(target));
  }

  private homeOf(target: string): string | undefined {
    const { root, order, watchdog } = this.scan;
    for (const given of [root, ...order.roots]) {
      if (!this.realPaths.has(given)) {
        try {
          this.realPaths.set(
            given,
            watchdog.during(() => realpathSync.native(given)),
          );
        } catch {
          this.realPaths.set(given, null);
        }
      }
      const real = this.realPaths.get(given);
      if (real && isInside(real, target)) return real;
    }
    return undefined;
  }

  private attempt<Result>(path: string, call: () => Result): Result | null {
    try {
      return this.scan.watchdog.during(call);
    } catch (error) {
      if (!path) throw unavailable(this.scan.root, error);
      this.report(path, 'unreadable', whyUnreadable(error as NodeJS.ErrnoException));
      return null;
    }
  }

  private report(path: string, cause: string, detail: string): [] {
    this.problems.add({ path, version: '', cause, detail, effect: 'file-left-out' });
    return [];
  }
}
