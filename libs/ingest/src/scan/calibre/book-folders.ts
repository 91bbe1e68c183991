import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isInside } from '@anaquel/files';
import { CALIBRE_DATABASE } from '../../ids';
import type { LibraryIdentity } from '../../store/library.entity';
import type { Scan } from '../scan';

const MAX_SUBFOLDERS = 50;

function subfolders(folder: string): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
    return entries.slice(0, MAX_SUBFOLDERS).map(({ name }) => join(folder, name));
  } catch {
    return [];
  }
}

/**
 * The folder that holds a Calibre library's book folders: its own, or, since some keep the database on a
 * quicker disk, a served one that has no database. Null if there is none.
 */
export function findBookFolders(
  { root, order, watchdog }: Scan,
  { sampleFiles }: LibraryIdentity,
): string | null {
  const exists = (...path: string[]): boolean => watchdog.during(() => existsSync(join(...path)));
  const holdsBooks = (folder: string): boolean => sampleFiles.some(([path]) => exists(folder, dirname(path)));
  if (sampleFiles.length === 0 || holdsBooks(root)) return root;
  const roots = order.served.map((library) => library.root);
  const near = [root, dirname(root)].filter((folder) => roots.some((served) => isInside(served, folder)));
  const candidates = [...roots, ...near.flatMap((folder) => watchdog.during(() => subfolders(folder)))];
  return candidates.find((folder) => holdsBooks(folder) && !exists(folder, CALIBRE_DATABASE)) ?? null;
}
