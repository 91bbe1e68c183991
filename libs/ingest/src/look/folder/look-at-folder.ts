import { CALIBRE_DATABASE } from '../../ids';
import { LibraryUnavailable } from '../../outages';
import type { LibraryMarks } from '../../store/entities';
import { identify } from '../identify';
import type { Found, Inventory } from '../inventory';
import type { Look } from '../look';
import { concludeLook, CONFIRM_HINT } from '../removal';
import { bookOf, pathIn } from './folder-book';
import { FolderScan } from './folder-scan';
import { FolderWatch } from './folder-watch';

const WITNESSES = 32;

function witnessesOf(inventory: Inventory, books: number): LibraryMarks['witnesses'] {
  const spread = inventory.scratch.each<Found>('found', `rowid % ${Math.ceil(books / WITNESSES) || 1} = 0`);
  return [...spread]
    .map(bookOf)
    .flatMap(({ folder, files }) =>
      files.slice(0, 1).map(({ name, size }): [string, number] => [pathIn(folder, name), size]),
    );
}

/** A Calibre library without its database is being synced or restored. Its OPFs can be weeks behind. */
function refuseHalfLibrary({ library, order, root }: Look): void {
  if (library.marks.uuid === null || library.books === 0 || order.confirmed) return;
  const detail = `${root} has no ${CALIBRE_DATABASE} any more. Check that its disk is mounted.`;
  throw new LibraryUnavailable('no-database', `${detail} ${CONFIRM_HINT}`);
}

export async function lookAtFolder(look: Look): Promise<void> {
  await identify(look, null);
  refuseHalfLibrary(look);
  look.setNote('stamp', '');
  const watch = look.order.own ? null : new FolderWatch(look);
  const scan = new FolderScan(look, (path) => watch?.enter(path));
  const books = await scan.list();
  const missedNothing = (await watch?.begin()) ?? true;
  await scan.readChanges();
  const marks = { uuid: null, highestNumber: 0, witnesses: witnessesOf(scan.inventory, books) };
  await concludeLook(look, scan, marks, {
    nested: scan.walk.nested,
    unsettled: scan.unsettled || !missedNothing,
  });
}
