import { setImmediate } from 'node:timers/promises';
import { type Filter, passesEverything } from '../search/filter';
import { anyFacet, matchExpression } from '../search/match-expression';
import { NOT_HIDDEN, type Snapshot } from '../store/snapshot';

const MAX_SCOPES = 24;
/** About two milliseconds of work each. */
const BOOKS_PER_STEP = 1000;
const NAMES_PER_STEP = 400;
/** A large scan could otherwise keep the counting from ever ending. */
const MAX_RESTARTS = 3;

const TABLES = `
  CREATE TEMP TABLE IF NOT EXISTS scoped_names (
    scope_id INTEGER, num INTEGER, facet TEXT, name TEXT, words TEXT, books INTEGER, place INTEGER,
    PRIMARY KEY (scope_id, num)) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS temp.scoped_by_words ON scoped_names (scope_id, words) WHERE books > 0;
  CREATE INDEX IF NOT EXISTS temp.scoped_by_books ON scoped_names (scope_id, place, words) WHERE books > 0;
  DELETE FROM scoped_names`;

/**
 * The rows of `names` whose counts differ for one scope, kept corrected in `temp.scoped_names`.
 * They are counted from whichever is smaller: the books that the scope sees, or those that it does not.
 */
export class ScopedCounts {
  /** Whether the names that it does not hold have no visible book, rather than all of theirs. */
  readonly complete: boolean;
  private readonly counted: string;
  private readonly counts = new Map<string, number>();
  private lastBook = 0;
  private unstored: [facet: string, books: number][] | null = null;

  constructor(
    readonly id: number,
    private readonly catalog: Snapshot,
    scope: Filter,
    private readonly facetPrefix: string,
  ) {
    const everything = anyFacet(catalog.allOf('library'));
    const barred = anyFacet(scope.barred);
    const seen = matchExpression(catalog, [], scope);
    const unseen = scope.required.length > 0 ? `${everything.expression} NOT (${seen})` : barred.expression;
    const atMostSeen = Math.min(
      everything.books - barred.books,
      ...scope.required.map((group) => anyFacet(group).books),
    );
    this.complete = atMostSeen < everything.books / 2;
    this.counted = this.complete ? seen : unseen;
    if (this.complete) return;
    this.count(
      catalog.value<string | null>(
        "SELECT group_concat(facets, ' ') FROM temp.hidden CROSS JOIN books USING (id) CROSS JOIN listings USING (num)",
      ),
    );
  }

  /** Does a little of what is left, and says whether that was all. */
  step(): boolean {
    if (!this.unstored) this.countBooks();
    else if (this.unstored.length > 0) this.storeNames(this.unstored);
    return this.unstored?.length === 0;
  }

  private countBooks(): void {
    const [chunk] = this.catalog.rows<{ last: number | null; facets: string | null }>(
      `SELECT max(num) AS last, group_concat(facets, ' ') AS facets FROM (
         SELECT num, listings.facets FROM body CROSS JOIN listings ON num = body.rowid
         WHERE body MATCH ? AND body.rowid > CAST(? AS INTEGER) AND id ${NOT_HIDDEN}
         ORDER BY body.rowid LIMIT ${BOOKS_PER_STEP})`,
      this.counted,
      this.lastBook,
    );
    this.count(chunk?.facets);
    if (chunk?.last) this.lastBook = chunk.last;
    else {
      this.unstored = [...this.counts];
      this.counts.clear();
    }
  }

  private count(facets: string | null | undefined): void {
    for (const facet of facets?.match(new RegExp(`${this.facetPrefix}\\w+`, 'g')) ?? [])
      this.counts.set(facet, (this.counts.get(facet) ?? 0) + 1);
  }

  private storeNames(unstored: [string, number][]): void {
    const books = this.complete ? 'value ->> 1' : 'books - (value ->> 1)';
    this.catalog.run(
      `INSERT INTO scoped_names SELECT ?, num, facet, name, words, ${books}, -(${books})
       FROM json_each(?) CROSS JOIN names ON facet = value ->> 0`,
      this.id,
      JSON.stringify(unstored.slice(-NAMES_PER_STEP)),
    );
    unstored.splice(-NAMES_PER_STEP);
  }
}

/** Null when the stored counts are right for this scope. */
function scopedCountsOf(catalog: Snapshot, scope: Filter, facetPrefix: string): ScopedCounts | null {
  if (passesEverything(scope) && !catalog.hidesBooks) return null;
  const byScope = catalog.derive('scoped counts', () => new Map<string, ScopedCounts>());
  const key = `${facetPrefix} ${matchExpression(catalog, [], scope)}`;
  const known = byScope.get(key);
  if (known) return known;

  if (byScope.size >= MAX_SCOPES) byScope.clear();
  if (byScope.size === 0) catalog.sql.exec(TABLES);
  const counts = new ScopedCounts(byScope.size, catalog, scope, facetPrefix);
  byScope.set(key, counts);
  return counts;
}

export type ScopedRead = <Result>(work: (catalog: Snapshot, scope: Filter) => Result) => Result;

/** Counting can take a second in a huge library, so other requests are answered between its steps. */
export async function withScopedCounts<Result extends object>(
  read: ScopedRead,
  facetPrefix: string,
  work: (catalog: Snapshot, counts: ScopedCounts | null) => Result,
): Promise<Result> {
  const begun = new Set<ScopedCounts | null>();
  for (;;) {
    const result = read((catalog, scope) => {
      const counts = scopedCountsOf(catalog, scope, facetPrefix);
      begun.add(counts);
      while (counts && !counts.step()) if (begun.size <= MAX_RESTARTS) return null;
      return work(catalog, counts);
    });
    if (result) return result;
    await setImmediate();
  }
}
