import { bookIdOf } from '../../ids';
import type { BookPlace } from '../../store/journal-entries';
import type { Scan } from '../scan';
import type { Twins } from './calibre-database';

const TWIN = 'twin ';

/**
 * A book's id comes from its UUID. Where a library repeats one, the oldest book keeps that id and the
 * others add their number. state.db remembers which was the oldest, so that deleting it changes no id.
 */
export class CalibreIds {
  private readonly oldest = new Map<string, number>();

  constructor(private readonly scan: Scan) {}

  /** Comes before any question about a UUID that may be among the `twins`. */
  async load(twins: Twins): Promise<void> {
    const { scan, oldest } = this;
    for (const { place, version } of scan.rows<BookPlace>('book_places')) {
      if (place.startsWith(TWIN)) oldest.set(place.slice(TWIN.length), Number(version));
    }
    const pins: BookPlace[] = [];
    for (const [number, uuid] of twins) {
      if (oldest.has(uuid)) continue;
      oldest.set(uuid, number);
      const bookId = this.of(number, uuid);
      pins.push({
        bookId,
        place: TWIN + uuid,
        version: String(number),
        fingerprints: '',
        addedAt: 0,
        bars: null,
      });
    }
    await scan.record('places', pins);
  }

  isUnique(uuid: string): boolean {
    return uuid !== '' && !this.oldest.has(uuid);
  }

  of(number: number, uuid: string): string {
    const owns = this.isUnique(uuid) || this.oldest.get(uuid) === number;
    return bookIdOf(this.scan.library.id, owns ? uuid : `${uuid}#${number}`);
  }
}
