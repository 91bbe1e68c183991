import { basename, delimiter, dirname } from 'node:path';
import { z } from 'zod';
import { expandPath } from './expand-path';
import { wholeNumber } from './value-types';

/** People point at Calibre's database as often as at its folder. */
function libraryFolder(typed: string): string {
  const path = expandPath(typed);
  return basename(path) === 'metadata.db' ? dirname(path) : path;
}

export function libraryFolders(paths: string[]): string[] {
  return [...new Set(paths.filter(Boolean).map(libraryFolder))];
}

export const librarySettings = {
  /** Empty means the built-in sample. */
  LIBRARY_PATH: z
    .string()
    .default('')
    .transform((list) => libraryFolders(list.split(delimiter).map((path) => path.trim()))),
  /** Finds what watching cannot: Calibre's edits on a network share, and a disk going or coming. */
  LIBRARY_POLL_SECONDS: wholeNumber(1, 86_400).default(30),
  /** Walks plain folders on a schedule; 0 is never. Unset, only those that cannot be watched, by their size. */
  FOLDER_SCAN_MINUTES: wholeNumber(0, 10_080).optional(),
};
