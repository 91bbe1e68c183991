import { readdirSync } from 'node:fs';
import { splitBookName } from '@anaquel/formats';
import { CALIBRE_DATABASE } from '../../ids';
import { LibraryUnavailable } from '../../outages';
import { isJunkFolder } from '../folder/junk';
import type { OpenLibrary } from '../library-source';
import { CONFIRM_HINT } from '../offline-guard';
import { type Conclusion, NOTHING_NEW } from '../protocol';
import type { Scan } from '../scan';
import { findBookFolders } from './book-folders';
import type { CalibreDatabase } from './calibre-database';
import { CalibreSource } from './calibre-source';
import { copyDatabase, databaseStamp, hasDatabase, openDatabaseCopy } from './database-copy';

/** Other programs leave a `metadata.db` behind: one of their own, or an empty Calibre one on top of the books. */
function isStray(scan: Scan, folder: string, database: CalibreDatabase): boolean {
  const content = database.content();
  if (content !== 'no-books') return content === 'foreign';
  return scan.watchdog
    .during(() => readdirSync(folder, { withFileTypes: true }))
    .some((entry) =>
      entry.isFile() ? (splitBookName(entry.name) ?? /\.zip$/i.test(entry.name)) : !isJunkFolder(entry.name),
    );
}

/** For a folder that a walk comes upon. In doubt it is one, and its own scan says what is wrong. */
export function isCalibreLibrary(scan: Scan, folder: string): boolean {
  let database: CalibreDatabase | undefined;
  try {
    return hasDatabase(scan, folder) && !isStray(scan, folder, (database = copyDatabase(scan, folder)));
  } catch (error) {
    if (error instanceof LibraryUnavailable) return true;
    throw error;
  } finally {
    database?.close();
  }
}

/** Null if the path is to be read as a plain folder; a conclusion if there is nothing to read. */
export async function openCalibre(scan: Scan): Promise<OpenLibrary | Conclusion | null> {
  const { root, library, order } = scan;
  const hadBooks = library.identity.kind === 'calibre' && library.books > 0;
  if (!hasDatabase(scan, root)) {
    // A Calibre library without its database is being synced or restored. Its OPFs can be weeks behind.
    if (!hadBooks || order.confirmed?.reason === 'no-database') return null;
    const detail = `${root} has no ${CALIBRE_DATABASE} any more. Check that its disk is mounted.`;
    throw new LibraryUnavailable('no-database', `${detail} ${CONFIRM_HINT}`);
  }
  // First, so that no edit falls between the scan and the watch.
  await scan.server.watchDatabase();
  if (library.books > 0 && scan.note('stamp') === databaseStamp(scan)) {
    return { ...NOTHING_NEW, bookFolders: findBookFolders(scan, library.identity) };
  }
  const copy = await openDatabaseCopy(scan);
  if (!copy) return { ...NOTHING_NEW, outage: library.outage, unsettled: true };
  const { database, stamp } = copy;
  if (!hadBooks && isStray(scan, root, database)) {
    database.close();
    return null;
  }
  const identity = database.identity();
  return {
    identity,
    // Clones share a UUID, and drift apart as books are added.
    likeness: ({ uuid, highestNumber = 0 }) =>
      uuid === identity.uuid ? 1 + 1 / (1 + Math.abs(highestNumber - identity.highestNumber)) : 0,
    source: (changes) => new CalibreSource(scan, changes, database, { identity, stamp }),
  };
}
