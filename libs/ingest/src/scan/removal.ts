import type { LibraryIdentity, Outage } from '../store/entities';
import type { BookSink } from './book-sink';
import type { Inventory } from './inventory';
import type { Scan } from './scan';
import type { Conclusion } from './protocol';

/** Fewer than this are an ordinary deletion, whatever share of a small library they are. */
const MIN_MASS_DELETION = 5;
const REMOVALS_PER_COMMIT = 5000;

export const CONFIRM_HINT =
  'Nothing was removed. If that is on purpose, confirm the deletion in the admin panel.';

export function markMissing({ catalog }: Scan, ids: Iterable<string>): void {
  const batch: string[] = [];
  for (const id of ids) {
    if (batch.push(id) === REMOVALS_PER_COMMIT) catalog.markMissing(batch.splice(0));
  }
  if (batch.length > 0) catalog.markMissing(batch);
}

function isMassDeletion(lost: number, before: number): boolean {
  return lost >= MIN_MASS_DELETION && lost * 2 > before;
}

/** The offline guard: an unmounted disk looks just like a library whose books were deleted. */
function outageOf(scan: Scan, inventory: Inventory): Outage | null {
  const { library, root, order } = scan;
  if (order.own) return null;
  const vanished = inventory.countVanished();
  const left = scan.catalog.count(library.id) - vanished;
  // A rebuilt catalogue does not know what is gone, but state.db knows how many there were.
  const lost = scan.catalogued ? vanished : Math.max(vanished, library.books - left);
  const before = Math.max(inventory.booksBefore, library.books);
  const emptied = lost > 0 && left === 0;
  if (!emptied && !isMassDeletion(lost, before)) return null;
  // The owner confirmed a number of books: a disk that has gone since then is another matter.
  if (order.confirmed && lost <= (library.outage?.vanished ?? 0)) return null;
  const what = emptied
    ? `${root} has no books any more`
    : `${lost} of the ${before} books in ${root} are gone`;
  return {
    reason: emptied ? 'empty' : 'mostly-gone',
    detail: `${what}. Check that its disk is mounted. ${CONFIRM_HINT}`,
    vanished: lost,
  };
}

/** Ends a scan that saw the whole library. False if the guard took it offline instead. */
export async function concludeScan(
  scan: Scan,
  { inventory, sink }: { inventory: Inventory; sink: BookSink },
  marks: LibraryIdentity,
  extras: Pick<Conclusion, 'nested' | 'unsettled'> = {},
): Promise<boolean> {
  await sink.release();
  scan.progress('finishing');
  const outage = outageOf(scan, inventory);
  if (!outage) {
    markMissing(scan, inventory.vanished());
    await sink.problems.dropSolved(inventory);
  }
  scan.catalog.finish();
  await scan.server.conclude({
    ...extras,
    fromScratch: !scan.catalogued,
    added: sink.added,
    changed: sink.changed,
    removed: outage ? 0 : inventory.countVanished(),
    outage,
    seen: outage ? null : { marks, books: scan.catalog.count(scan.library.id) },
  });
  if (!outage) scan.setNote('catalogued', 'yes');
  return !outage;
}
