import { closeSync, openSync, readSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { CALIBRE_DATABASE, digest } from '../../ids';
import { unavailable } from '../../outages';
import { type Scan, timeZoneOffset } from '../scan';
import { CalibreDatabase } from './calibre-database';

/** Committed changes can be in the WAL alone, and a journal undoes a commit that is half written. */
const SUFFIXES = ['', '-wal', '-journal'];
/** SQLite's header counts commits, which tells two apart where timestamps are coarse. */
const HEADER_BYTES = 100;
const CHUNK_BYTES = 1 << 20;
const MAX_COPIES = 6;
const PAUSE_MS = 200;

/** Other programs leave an empty one behind when they are pointed at the wrong folder. */
export function hasCalibreDatabase(folder: string): boolean {
  const stats = statSync(join(folder, CALIBRE_DATABASE), { throwIfNoEntry: false });
  return stats !== undefined && stats.isFile() && stats.size > 0;
}

/** Blames the library for a failure, where one to write the copy is the data folder's. */
function inLibrary<Result>({ root, watchdog }: Scan, call: (database: string) => Result): Result {
  const database = join(root, CALIBRE_DATABASE);
  return watchdog.during(() => {
    try {
      return call(database);
    } catch (error) {
      throw unavailable(database, error);
    }
  });
}

/** Changes whenever the database may have. */
export function databaseStamp(scan: Scan): string {
  return inLibrary(scan, (database) => {
    const header = Buffer.alloc(HEADER_BYTES);
    const file = openSync(database, 'r');
    try {
      readSync(file, header);
    } finally {
      closeSync(file);
    }
    const files = SUFFIXES.map((suffix) => {
      const stats = statSync(database + suffix, { bigint: true, throwIfNoEntry: false });
      return stats && `${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}`;
    });
    return digest([database, timeZoneOffset(), header.toString('hex'), ...files].join());
  });
}

function openIfPresent(path: string): number | null {
  try {
    return openSync(path, 'r');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return null;
    throw error;
  }
}

/** In chunks, so that a slow share is not taken for a hung one. */
function copyPart(scan: Scan, suffix: string, copy: string): void {
  rmSync(copy + suffix, { force: true });
  const source = inLibrary(scan, (database) => openIfPresent(database + suffix));
  if (source === null) return;
  const target = openSync(copy + suffix, 'w');
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (let bytes; (bytes = inLibrary(scan, () => readSync(source, chunk))) > 0;) {
      writeFileSync(target, chunk.subarray(0, bytes));
    }
  } finally {
    closeSync(target);
    inLibrary(scan, () => closeSync(source));
  }
}

/**
 * Opens a copy of the library's database. Opened in place, even read-only, it can leave files in the library,
 * fail on a read-only mount, and lock Calibre out. Null if books changed during every copy, as in a bulk edit.
 */
export async function openDatabaseCopy(
  scan: Scan,
): Promise<{ database: CalibreDatabase; stamp: string } | null> {
  const original = join(scan.root, CALIBRE_DATABASE);
  const copy = join(scan.order.scratch, CALIBRE_DATABASE);
  let earlierBooks = '';
  for (let attempt = 1; attempt <= MAX_COPIES; attempt++) {
    const stamp = databaseStamp(scan);
    for (const suffix of SUFFIXES) copyPart(scan, suffix, copy);
    const database = new CalibreDatabase(copy, original);
    if (databaseStamp(scan) === stamp) return { database, stamp };
    // Calibre can touch the file every two seconds for days, which on a slow share is during every copy.
    const books = database.soundDigest();
    if (books && books === earlierBooks) return { database, stamp };
    earlierBooks = books;
    database.close();
    await setTimeout(PAUSE_MS * attempt);
  }
  return null;
}
