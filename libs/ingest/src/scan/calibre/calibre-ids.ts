import { bookIdOf } from '../../ids';
import type { BookPlace } from '../../store/entities';
import type { Scan } from '../scan';
import type { CalibreDatabase } from './calibre-database';

const TWIN = 'twin ';

/**
 * A book's id comes from its UUID. Where a library repeats one, the oldest book keeps that id and the
 * others add their number. state.db remembers which was the oldest, so that deleting it changes no id.
 */
export async function calibreIds(
  scan: Scan,
  database: CalibreDatabase,
): Promise<(number: number, uuid: string) => string> {
  const libraryId = scan.library.id;
  const oldest = new Map<string, number>();
  for (const { place, version } of scan.rows<BookPlace>('book_places')) {
    if (place.startsWith(TWIN)) oldest.set(place.slice(TWIN.length), Number(version));
  }
  const pins: BookPlace[] = [];
  for (const [number, uuid] of database.twins()) {
    if (oldest.has(uuid)) continue;
    oldest.set(uuid, number);
    const bookId = bookIdOf(libraryId, uuid);
    pins.push({ bookId, place: TWIN + uuid, version: String(number), fingerprints: '', addedAt: 0 });
  }
  await scan.record('places', pins);
  return (number, uuid) => {
    const alone = uuid !== '' && (oldest.get(uuid) ?? number) === number;
    return bookIdOf(libraryId, alone ? uuid : `${uuid}#${number}`);
  };
}
