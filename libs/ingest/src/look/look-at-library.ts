import { opendirSync } from 'node:fs';
import { SAMPLE_LIBRARY } from '../ids';
import { LibraryUnavailable, unavailable } from '../outages';
import { hasCalibreDatabase } from './calibre/database-copy';
import { lookAtCalibre } from './calibre/look-at-calibre';
import { lookAtFolder } from './folder/look-at-folder';
import type { Look } from './look';
import { NOTHING_NEW } from './protocol';
import { markMissing } from './removal';

function removeAll(look: Look, libraryId: string): number {
  if (look.catalog.count(libraryId) === 0) return 0;
  const ids: string[] = [];
  for (const { id, missing } of look.catalog.known(libraryId)) if (!missing) ids.push(id);
  markMissing(look, ids);
  look.catalog.finish();
  return ids.length;
}

function isCalibreLibrary({ root, pulse, order }: Look): boolean {
  try {
    pulse.during(() => opendirSync(root).closeSync());
    return !order.own && pulse.during(() => hasCalibreDatabase(root));
  } catch (error) {
    throw unavailable(root, error);
  }
}

async function reportOutage(look: Look, { reason, message }: LibraryUnavailable): Promise<void> {
  const { id, marks, books } = look.library;
  const deleted = reason === 'missing' && look.order.confirmed === reason;
  if (deleted) look.setNote('stamp', '');
  const removed = deleted ? removeAll(look, id) : 0;
  const confirmable = !deleted && reason !== 'unreadable';
  await look.main.conclude({
    ...NOTHING_NEW,
    removed,
    seen: deleted ? { marks, books: 0 } : null,
    outage: { reason, detail: message, vanished: confirmable ? Math.max(books, look.catalog.count(id)) : 0 },
  });
}

export async function lookAtLibrary(look: Look): Promise<void> {
  if (!look.order.servesSample) removeAll(look, SAMPLE_LIBRARY);
  if (look.library.id === SAMPLE_LIBRARY) (await import('../sample')).writeSampleLibrary(look.root);
  try {
    await (isCalibreLibrary(look) ? lookAtCalibre(look) : lookAtFolder(look));
  } catch (error) {
    if (!(error instanceof LibraryUnavailable)) throw error;
    await reportOutage(look, error);
  }
}
