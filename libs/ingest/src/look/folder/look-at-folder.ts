import { statfsSync, statSync } from 'node:fs';
import { CALIBRE_DATABASE } from '../../ids';
import { LibraryUnavailable } from '../../outages';
import type { LibraryMarks } from '../../store/entities';
import { identify } from '../identify';
import type { Found, Inventory } from '../inventory';
import type { Look } from '../look';
import { MAX_WATCHED_FOLDERS } from '../protocol';
import { concludeLook, CONFIRM_HINT } from '../removal';
import { pathIn } from './folder-book';
import { bookOf, FolderScan } from './folder-scan';

const WITNESSES = 32;
/** NFS, SMB in three forms, and 9P, as Linux numbers them. None tells of another machine's changes. */
const NETWORK_FILE_SYSTEMS = [0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x01021997];

/** The folders that a walk enters, for as long as they are few enough to watch. */
class FolderWatch {
  private readonly changedAt = new Map<string, number | null>();

  constructor(private readonly look: Look) {}

  /** Before the folder is listed. */
  enter(path: string): void {
    if (this.changedAt.size <= MAX_WATCHED_FOLDERS) this.changedAt.set(path, this.timeOf(path));
  }

  /** False if something changed after the walk passed and before the watch began. */
  async begin(): Promise<boolean> {
    const { main, pulse, root } = this.look;
    const shared = NETWORK_FILE_SYSTEMS.includes(pulse.during(() => statfsSync(root)).type);
    if (shared || this.changedAt.size > MAX_WATCHED_FOLDERS) {
      await main.watch(shared ? 'network-share' : 'too-large');
      return true;
    }
    await main.watch([...this.changedAt.keys()]);
    return [...this.changedAt].every(([path, time]) => this.timeOf(path) === time);
  }

  private timeOf(path: string): number | null {
    return this.look.pulse.during(() => {
      try {
        return statSync(path).mtimeMs;
      } catch {
        return null;
      }
    });
  }
}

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
