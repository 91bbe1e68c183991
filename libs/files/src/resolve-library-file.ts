import { constants } from 'node:fs';
import { open, readdir, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import { looseName } from '@anaquel/formats';
import { LibraryLane, UnresponsiveLibrary } from './library-lane';

export interface FileLocation {
  /** The library's absolute path in this process. */
  root: string;
  folder: string;
  name: string;
  /** A folder is wanted, not a file. */
  unpacked?: true;
}

export interface FoundFile {
  path: string;
  size: number;
  mtimeMs: number;
}

export type FileResolution =
  | (FoundFile & { found: true; ctimeMs: number })
  | { found: false; reason: 'missing' | 'outside' | 'unreadable' | 'unresponsive' };

const lanes = new Map<string, LibraryLane>();

export function laneOf(root: string): LibraryLane {
  const lane = lanes.get(root) ?? new LibraryLane();
  lanes.set(root, lane);
  return lane;
}

export function isInside(root: string, path: string): boolean {
  const way = relative(root, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

function nullIfAbsent(error: NodeJS.ErrnoException): null {
  if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return null;
  throw error;
}

/** Tries every spelling of each folder, since `Le Guin` and `le Guin` may both exist. */
async function findRespelled(folder: string, names: string[]): Promise<string | null> {
  const exact = await realpath(join(folder, ...names)).catch(nullIfAbsent);
  const [name, ...rest] = names;
  if (exact || name === undefined) return exact;
  const underExact = rest.length > 0 && (await findRespelled(join(folder, name), rest));
  if (underExact) return underExact;
  const wanted = looseName(name);
  for (const entry of (await readdir(folder).catch(nullIfAbsent)) ?? []) {
    const found =
      entry !== name && looseName(entry) === wanted && (await findRespelled(join(folder, entry), rest));
    if (found) return found;
  }
  return null;
}

async function rootHolding(path: string, roots: string[]): Promise<string | null> {
  for (const [index, root] of roots.entries()) {
    try {
      if (isInside(await laneOf(root).run(() => realpath(root)), path)) return root;
    } catch (error) {
      // Another library's trouble is not this one's.
      if (index === 0) throw error;
    }
  }
  return null;
}

/** Opening reaches a network share's server, where `stat` may answer from a cache. */
async function probe(path: string, isFolder = false): Promise<FileResolution> {
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = await file.stat();
    if (!(isFolder ? stats.isDirectory() : stats.isFile())) return { found: false, reason: 'missing' };
    return { found: true, path, size: stats.size, mtimeMs: stats.mtimeMs, ctimeMs: stats.ctimeMs };
  } finally {
    await file.close();
  }
}

/**
 * The real file that a catalogue's path stands for, whatever its letter case or Unicode form on disk.
 * A symbolic link may lead into any of `allRoots`, and nowhere else.
 */
export async function resolveLibraryFile(
  { root, folder, name, unpacked }: FileLocation,
  allRoots: string[] = [],
): Promise<FileResolution> {
  const stated = join(root, folder, name);
  if (!isInside(root, stated)) return { found: false, reason: 'outside' };
  try {
    const path = await laneOf(root).run(() => findRespelled(root, relative(root, stated).split(sep)));
    if (!path) return { found: false, reason: 'missing' };
    const holder = await rootHolding(path, [...new Set([root, ...allRoots])]);
    return holder
      ? await laneOf(holder).run(() => probe(path, unpacked))
      : { found: false, reason: 'outside' };
  } catch (error) {
    return { found: false, reason: error instanceof UnresponsiveLibrary ? 'unresponsive' : 'unreadable' };
  }
}

/** One call in place of five, for a file's size and times alone. Its `path` is unchecked, and must not be read. */
export async function statLibraryFile(location: FileLocation, allRoots: string[]): Promise<FileResolution> {
  const path = join(location.root, location.folder, location.name);
  return laneOf(location.root)
    .run(() => stat(path))
    .then(
      ({ size, mtimeMs, ctimeMs }) => ({ found: true, path, size, mtimeMs, ctimeMs }),
      () => resolveLibraryFile(location, allRoots),
    );
}
