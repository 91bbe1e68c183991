import type { Outage } from '../store/library.entity';
import type { Changes } from './changes';
import type { Scan } from './scan';

/** Fewer than this are an ordinary deletion, whatever share of a small library they are. */
export const MIN_MASS_DELETION = 5;

export const CONFIRM_HINT =
  'Nothing was removed. If that is on purpose, confirm the deletion in the admin panel.';

/**
 * An unmounted disk looks just like a library whose books were deleted, and another disk like one whose books
 * were replaced. Asked before any of the `others`, the books that the library has never had, is written.
 */
export function suspiciousLoss(scan: Scan, { inventory, added }: Changes, others: number): Outage | null {
  const { library, root, order, recognised } = scan;
  if (order.own) return null;
  const vanished = inventory.countVanished();
  const left = inventory.booksBefore - vanished + added;
  // A rebuilt catalogue does not know what is gone, but state.db knows how many there were.
  const lost = scan.catalogued
    ? vanished
    : Math.max(vanished, library.books - left - (recognised ? others : 0));
  const before = Math.max(inventory.booksBefore, library.books);
  const emptied = left + others === 0;
  const replaced = !recognised && others > 0;
  if (lost * 2 <= before || !(emptied || replaced || lost >= MIN_MASS_DELETION)) return null;

  const { reason, vanished: confirmed = 0 } = order.confirmed ?? {};
  // Saying that the books are deleted lets in no other disk's.
  if (lost <= confirmed && !(replaced && (reason === 'missing' || reason === 'empty'))) return null;
  const what = emptied
    ? `${root} has no books any more`
    : replaced
      ? `${root} now holds another ${library.identity.kind === 'calibre' ? 'Calibre ' : ''}library`
      : `${lost} of the ${before} books in ${root} are gone`;
  return {
    reason: emptied ? 'empty' : 'mostly-gone',
    detail: `${what}. Check that the right disk is mounted. ${CONFIRM_HINT}`,
    vanished: lost,
  };
}
