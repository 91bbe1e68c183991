import { CALIBRE_DATABASE } from '../../ids';
import { LibraryUnavailable } from '../../outages';
import type { LibraryIdentity } from '../../store/entities';
import { identify } from '../identify';
import type { Found, Inventory } from '../inventory';
import type { Scan } from '../scan';
import { concludeScan, CONFIRM_HINT } from '../removal';
import { bookOf, pathIn } from './folder-book';
import { FolderSource } from './folder-source';
import { FolderWatch } from './folder-watch';

const WITNESSES = 32;

function witnessesOf(inventory: Inventory, books: number): LibraryIdentity['witnesses'] {
  const spread = inventory.scratch.each<Found>('found', `rowid % ${Math.ceil(books / WITNESSES) || 1} = 0`);
  return [...spread]
    .map(bookOf)
    .flatMap(({ folder, files }) =>
      files.slice(0, 1).map(({ name, size }): [string, number] => [pathIn(folder, name), size]),
    );
}

/** A Calibre library without its database is being synced or restored. Its OPFs can be weeks behind. */
function refuseHalfLibrary({ library, order, root }: Scan): void {
  if (library.marks.uuid === null || library.books === 0 || order.confirmed) return;
  const detail = `${root} has no ${CALIBRE_DATABASE} any more. Check that its disk is mounted.`;
  throw new LibraryUnavailable('no-database', `${detail} ${CONFIRM_HINT}`);
}

export async function scanFolder(scan: Scan): Promise<void> {
  await identify(scan, null);
  refuseHalfLibrary(scan);
  scan.setNote('stamp', '');
  const watch = scan.order.own ? null : new FolderWatch(scan);
  const source = new FolderSource(scan, (path) => watch?.enter(path));
  const books = await source.list();
  const missedNothing = (await watch?.begin()) ?? true;
  await source.readChanges();
  const marks = { uuid: null, highestNumber: 0, witnesses: witnessesOf(source.inventory, books) };
  await concludeScan(scan, source, marks, {
    nested: source.walk.nested,
    unsettled: source.unsettled || !missedNothing,
  });
}
