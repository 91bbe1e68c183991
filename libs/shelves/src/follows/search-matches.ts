import { setImmediate } from 'node:timers/promises';
import { type Catalog, gistOf } from '@anaquel/catalog';
import { WHOLE_CATALOG } from '@anaquel/contracts';
import type { BookEdit } from '@anaquel/ingest';
import { isRefusal } from '@anaquel/platform';
import { Logger } from '@nestjs/common';

/** How long matching may hold the process before it lets requests through. */
const TURN_MILLISECONDS = 1;

/** A book that has arrived, or an edit of one that was there. */
export type Novelty = BookEdit | { bookId: string; before?: undefined };

/** An edited book is news only to a search for a word that the edit gave it. */
function candidates(text: string, novelties: Novelty[]): string[] {
  let words: string[] | undefined;
  return novelties
    .filter((book) => !book.before || (words ??= gistOf(text)).some((word) => book.newWords.includes(word)))
    .map(({ bookId }) => bookId);
}

/** Each search with the books that are news to it. One that fails is left out, so that it stops no other. */
export async function* searchMatches<Search extends { text: string }>(
  catalog: Catalog,
  searches: Search[],
  novelties: Novelty[],
  { onlyNamed = false } = {},
): AsyncIterable<[Search, string[]]> {
  let turnEnd = performance.now() + TURN_MILLISECONDS;
  for (const search of searches) {
    let found: string[] = [];
    try {
      const ids = candidates(search.text, novelties);
      if (ids.length > 0) found = catalog.matching(WHOLE_CATALOG, { q: search.text, onlyNamed }, ids);
    } catch (error) {
      // Not this search's fault: the books must be compared again later.
      if (isRefusal(error, 'catalog-rebuilding')) throw error;
      new Logger('Follows').warn(`A followed search was skipped: ${String(error)}`);
    }
    if (found.length > 0) yield [search, found];
    if (performance.now() < turnEnd) continue;
    await setImmediate();
    turnEnd = performance.now() + TURN_MILLISECONDS;
  }
}
