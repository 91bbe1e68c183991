import { closeSync, openSync, readSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { RECORD_VERSION } from '@anaquel/catalog';
import { CALIBRE_DATABASE, digest } from '../../ids';
import { timeZoneOffset } from '../../metadata';
import { unavailable } from '../../outages';
import type { Scan } from '../scan';
import { CalibreDatabase } from './calibre-database';

/** Committed changes can be in the WAL alone, and a journal undoes a commit that is half written. */
const SUFFIXES = ['', '-wal', '-journal'];
/** SQLite's header counts commits, which tells two apart where timestamps are coarse. */
const HEADER_BYTES = 100;
const CHUNK_BYTES = 1 << 20;
const MAX_COPIES = 6;
const PAUSE_MS = 200;

/** Blames the library for a failure, where one to write the copy is the data folder's. */
function inLibrary<Result>({ watchdog }: Scan, folder: string, call: (database: string) => Result): Result {
  const database = join(folder, CALIBRE_DATABASE);
  return watchdog.during(() => {
    try {
      return call(database);
    } catch (error) {
      throw unavailable(database, error);
    }
  });
}

export function hasDatabase(scan: Scan, folder: string): boolean {
  const stats = inLibrary(scan, folder, (database) => statSync(database, { throwIfNoEntry: false }));
  return stats !== undefined && stats.isFile() && stats.size > 0;
}

/** Changes whenever a scan of the database may come to another result. */
export function databaseStamp(scan: Scan): string {
  return inLibrary(scan, scan.root, (database) => {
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
    const served = scan.order.served.map(({ root }) => root);
    return digest([database, RECORD_VERSION, timeZoneOffset(), served, header.toString('hex'), files].join());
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
function copyPart(scan: Scan, folder: string, suffix: string, copy: string): void {
  rmSync(copy + suffix, { force: true });
  const source = inLibrary(scan, folder, (database) => openIfPresent(database + suffix));
  if (source === null) return;
  const target = openSync(copy + suffix, 'w');
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (let bytes; (bytes = inLibrary(scan, folder, () => readSync(source, chunk))) > 0;) {
      writeFileSync(target, chunk.subarray(0, bytes));
    }
  } finally {
    closeSync(target);
    inLibrary(scan, folder, () => closeSync(source));
  }
}

/** Opened in place, even read-only, it can leave files in the library, fail on a read-only mount, and lock Calibre out. */
export function copyDatabase(scan: Scan, folder: string): CalibreDatabase {
  const copy = join(scan.order.scratch, CALIBRE_DATABASE);
  for (const suffix of SUFFIXES) copyPart(scan, folder, suffix, copy);
  return new CalibreDatabase(copy, join(folder, CALIBRE_DATABASE));
}

/** A copy that no commit has torn. Null if books changed during every copy, as in a bulk edit. */
export async function openDatabaseCopy(
  scan: Scan,
): Promise<{ database: CalibreDatabase; stamp: string } | null> {
  let earlierBooks = '';
  for (let attempt = 1; attempt <= MAX_COPIES; attempt++) {
    const stamp = databaseStamp(scan);
    const database = copyDatabase(scan, scan.root);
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
