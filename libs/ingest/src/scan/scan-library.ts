import { opendirSync } from 'node:fs';
import { SAMPLE_LIBRARY } from '../ids';
import { LibraryUnavailable, unavailable } from '../outages';
import { openCalibre } from './calibre/open-calibre';
import { Changes } from './changes';
import { openFolder } from './folder/open-folder';
import { identify } from './identify';
import type { OpenLibrary } from './library-source';
import { suspiciousLoss } from './offline-guard';
import { type Conclusion, NOTHING_NEW } from './protocol';
import type { Scan } from './scan';
import { followGoneBooks } from './successors';

const REMOVALS_PER_COMMIT = 5000;

/** Returns their number. */
function remove({ catalog }: Scan, ids: Iterable<string>): number {
  const batch: string[] = [];
  let removed = 0;
  for (const id of ids) {
    removed++;
    if (batch.push(id) === REMOVALS_PER_COMMIT) catalog.markMissing(batch.splice(0));
  }
  if (batch.length > 0) catalog.markMissing(batch);
  return removed;
}

function removeAll(scan: Scan, libraryId: string): number {
  if (scan.catalog.count(libraryId) === 0) return 0;
  const ids: string[] = [];
  for (const { id, missing } of scan.catalog.known(libraryId)) if (!missing) ids.push(id);
  remove(scan, ids);
  scan.catalog.finish();
  return ids.length;
}

/** A conclusion if there is nothing to read. */
async function open(scan: Scan): Promise<OpenLibrary | Conclusion> {
  try {
    scan.watchdog.during(() => opendirSync(scan.root).closeSync());
  } catch (error) {
    throw unavailable(scan.root, error);
  }
  return (scan.order.own ? null : await openCalibre(scan)) ?? openFolder(scan);
}

async function bringInStep(scan: Scan, library: OpenLibrary): Promise<void> {
  await identify(scan, library);
  scan.setNote('stamp', '');
  const changes = new Changes(scan);
  const { inventory, problems } = changes;
  const source = library.source(changes);
  const others = await source.updateKnown();
  if (others === null) {
    await changes.commit();
    return scan.server.conclude({ ...NOTHING_NEW, nested: source.finish().nested, postponed: true });
  }
  const outage = suspiciousLoss(scan, changes, others);
  if (!outage) await source.addOthers();
  await (outage ? changes.commit() : changes.release());
  const { identity, stamp = '', ...findings } = source.finish();

  scan.progress('finishing');
  const removed = outage ? 0 : remove(scan, inventory.leaving());
  if (!outage) {
    await problems.dropSolved(inventory);
    await followGoneBooks(scan, inventory);
  }
  await scan.batches.finish();
  const { added, changed } = changes;
  const seen = outage ? null : { identity, books: scan.catalog.count(scan.library.id) };
  await scan.server.conclude({
    ...findings,
    fromScratch: !scan.catalogued,
    added,
    changed,
    removed,
    outage,
    seen,
  });
  if (outage) return;
  scan.setNote('catalogued', 'yes');
  scan.setNote('stamp', stamp);
}

async function reportOutage(scan: Scan, { reason, message }: LibraryUnavailable): Promise<void> {
  const { id, identity, books } = scan.library;
  const vanished = reason === 'unreadable' ? 0 : Math.max(books, scan.catalog.count(id));
  const { confirmed } = scan.order;
  const deleted = reason === 'missing' && confirmed?.reason === reason && vanished <= confirmed.vanished;
  if (deleted) scan.setNote('stamp', '');
  await scan.server.conclude({
    ...NOTHING_NEW,
    removed: deleted ? removeAll(scan, id) : 0,
    seen: deleted ? { identity, books: 0 } : null,
    outage: { reason, detail: message, vanished: deleted ? 0 : vanished },
  });
}

export async function scanLibrary(scan: Scan): Promise<void> {
  if (!scan.order.served.some(({ id }) => id === SAMPLE_LIBRARY)) removeAll(scan, SAMPLE_LIBRARY);
  if (scan.library.id === SAMPLE_LIBRARY) (await import('../sample')).writeSampleLibrary(scan.root);
  try {
    const found = await open(scan);
    await ('source' in found ? bringInStep(scan, found) : scan.server.conclude(found));
  } catch (error) {
    if (!(error instanceof LibraryUnavailable)) throw error;
    await reportOutage(scan, error);
  }
}
