import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import PQueue from 'p-queue';
import type { Filter } from '../search/filter';
import { anyFacet, matchExpression } from '../search/match-expression';
import { NOT_HIDDEN, type Snapshot } from '../store/snapshot';
import { type FacetKind, facetPrefix } from '../text/facets';

/** About two milliseconds of work each. */
const BOOKS_PER_STEP = 500;
const NAMES_PER_STEP = 8000;
const KEPT_BYTES = 24_000_000;

/** How many visible books each name has, by the name's `num`. */
export type NameCounts = Int32Array;

/** Runs `work` in a read of its own. */
export type Read = <Result>(work: (catalog: Snapshot) => Result) => Result;

/** All countings take turns, one step for each turn of the event loop, so thirty delay a request no more than one. */
const turns = new PQueue({ concurrency: 1 });

/** Counts whichever is smaller: the books that the filter passes, or those that it does not. */
function* countNames(catalog: Snapshot, filter: Filter, kinds: FacetKind[]): Generator<void, NameCounts> {
  const counts = new Int32Array(catalog.value<number>('SELECT coalesce(max(num), 0) + 1 FROM names')!);
  const prefixes = kinds.map(facetPrefix);
  const wanted = new RegExp(`(?:${prefixes.join('|')})\\w+`, 'g');
  const add = (facets: string | null | undefined, books: number): void => {
    const nums = catalog.json<number[]>(
      'SELECT json_group_array(num) FROM json_each(?) CROSS JOIN names ON facet = value',
      JSON.stringify(facets?.match(wanted) ?? []),
    );
    for (const num of nums) counts[num]! += books;
  };

  const everything = anyFacet(catalog.allOf('library'));
  const barred = anyFacet(filter.barred);
  const seen = matchExpression(catalog, [], filter);
  const unseen = filter.required.length > 0 ? `${everything.expression} NOT (${seen})` : barred.expression;
  const atMostSeen = Math.min(
    everything.books - barred.books,
    ...filter.required.map((group) => anyFacet(group).books),
  );
  const subtracts = atMostSeen >= everything.books / 2;

  for (let first = 0; subtracts && first < counts.length; first += NAMES_PER_STEP) {
    const [nums, books] = catalog.json<[number[], number[]]>(
      `SELECT json_array(json_group_array(num), json_group_array(books)) FROM names
       WHERE num >= ? AND num < ? AND instr(?, kind)`,
      first,
      first + NAMES_PER_STEP,
      prefixes.join(),
    );
    for (const [at, num] of nums.entries()) counts[num] = books[at]!;
    yield;
  }
  if (subtracts)
    add(
      catalog.value(
        "SELECT group_concat(facets, ' ') FROM temp.hidden CROSS JOIN books USING (id) CROSS JOIN listings USING (num)",
      ),
      -1,
    );

  for (let last = 0; ; yield) {
    const [chunk]: { last: number; books: number; facets: string | null }[] = catalog.rows(
      `SELECT max(num) AS last, count(*) AS books, group_concat(facets, ' ') AS facets FROM (
         SELECT num, facets FROM body CROSS JOIN listings ON num = body.rowid
         WHERE body MATCH ? AND body.rowid > CAST(? AS INTEGER) AND id ${NOT_HIDDEN}
         ORDER BY body.rowid LIMIT ${BOOKS_PER_STEP})`,
      subtracts ? unseen : seen,
      last,
    );
    add(chunk!.facets, subtracts ? -1 : 1);
    if (chunk!.books < BOOKS_PER_STEP) return counts;
    last = chunk!.last;
  }
}

async function inTurns<Result>(read: Read, steps: Generator<void, Result>): Promise<Result> {
  for (;;) {
    const step = await turns.add(async () => {
      await setImmediate();
      return read(() => steps.next());
    });
    if (step.done) return step.value;
  }
}

/** The countings of the catalogue as it is now. A change gives another object. */
export function countings(catalog: Snapshot): LRUCache<string, Promise<NameCounts>> {
  return catalog.derive('name counts', () => {
    const bytesEach = 4 * catalog.value<number>('SELECT coalesce(max(num), 0) + 1 FROM names')!;
    return new LRUCache({ max: Math.min(Math.max(Math.floor(KEPT_BYTES / bytesEach), 4), 200) });
  });
}

/**
 * Counting can take a second in a huge library, so other requests are answered between its steps. If a scan
 * commits meanwhile, the counts are only near: see `countings`. `keep` is for a filter that will come again.
 */
export function nameCounts(
  catalog: Snapshot,
  read: Read,
  filter: Filter,
  kinds: FacetKind[],
  keep: boolean,
): Promise<NameCounts> {
  const kept = countings(catalog);
  const key = `${kinds.join()} ${matchExpression(catalog, [], filter)}`;
  const counts = kept.get(key) ?? inTurns(read, countNames(catalog, filter, kinds));
  if (keep) kept.set(key, counts);
  counts.catch(() => kept.delete(key));
  return counts;
}
