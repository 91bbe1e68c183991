import { opendirSync } from 'node:fs';
import { SAMPLE_LIBRARY } from '../ids';
import { LibraryUnavailable, unavailable } from '../outages';
import { hasCalibreDatabase } from './calibre/database-copy';
import { scanCalibre } from './calibre/open-calibre';
import { scanFolder } from './folder/open-folder';
import type { Scan } from './scan';
import { NOTHING_NEW } from './protocol';
import { markMissing } from './removal';

function removeAll(scan: Scan, libraryId: string): number {
  if (scan.catalog.count(libraryId) === 0) return 0;
  const ids: string[] = [];
  for (const { id, missing } of scan.catalog.known(libraryId)) if (!missing) ids.push(id);
  markMissing(scan, ids);
  scan.catalog.finish();
  return ids.length;
}

function isCalibreLibrary({ root, watchdog, order }: Scan): boolean {
  try {
    watchdog.during(() => opendirSync(root).closeSync());
    return !order.own && watchdog.during(() => hasCalibreDatabase(root));
  } catch (error) {
    throw unavailable(root, error);
  }
}

async function reportOutage(scan: Scan, { reason, message }: LibraryUnavailable): Promise<void> {
  const { id, marks, books } = scan.library;
  const deleted = reason === 'missing' && scan.order.confirmed === reason;
  if (deleted) scan.setNote('stamp', '');
  const removed = deleted ? removeAll(scan, id) : 0;
  const confirmable = !deleted && reason !== 'unreadable';
  await scan.server.conclude({
    ...NOTHING_NEW,
    removed,
    seen: deleted ? { marks, books: 0 } : null,
    outage: { reason, detail: message, vanished: confirmable ? Math.max(books, scan.catalog.count(id)) : 0 },
  });
}

export async function scanLibrary(scan: Scan): Promise<void> {
  if (!scan.order.servesSample) removeAll(scan, SAMPLE_LIBRARY);
  if (scan.library.id === SAMPLE_LIBRARY) (await import('../sample')).writeSampleLibrary(scan.root);
  try {
    await (isCalibreLibrary(scan) ? scanCalibre(scan) : scanFolder(scan));
  } catch (error) {
    if (!(error instanceof LibraryUnavailable)) throw error;
    await reportOutage(scan, error);
  }
}
