import { type Filter, passesEverything } from '../search/filter';
import { anyMark, matchExpression } from '../search/match-expression';
import { NOT_HIDDEN, type Snapshot } from '../store/snapshot';

/**
 * The rows of `names` whose counts differ for one scope are kept, corrected, in `temp.scoped_names`.
 * They are counted from whichever is smaller: the books that the scope sees, or those that it does not.
 */
export interface Tally {
  id: number;
  /** Whether the names that it does not hold have no visible book, rather than all of theirs. */
  complete: boolean;
}

const MAX_TALLIES = 24;
const TABLES = `
  CREATE TEMP TABLE IF NOT EXISTS scoped_names (
    tally INTEGER, num INTEGER, mark TEXT, name TEXT, words TEXT, books INTEGER, place INTEGER,
    PRIMARY KEY (tally, num)) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS temp.scoped_by_words ON scoped_names (tally, words) WHERE books > 0;
  CREATE INDEX IF NOT EXISTS temp.scoped_by_books ON scoped_names (tally, place, words) WHERE books > 0;
  DELETE FROM scoped_names`;

let lastId = 0;

function countMarks(
  catalog: Snapshot,
  scope: Filter,
  kind: string,
): { complete: boolean; counts: Map<string, number> } {
  const everything = anyMark(catalog.allOf('library'));
  const seen = matchExpression(catalog, [], scope);
  const atMostSeen = Math.min(
    everything.books - anyMark(scope.barred).books,
    ...scope.required.map((group) => anyMark(group).books),
  );
  const complete = atMostSeen < everything.books / 2;
  const unseen =
    scope.required.length > 0 ? `${everything.expression} NOT (${seen})` : anyMark(scope.barred).expression;
  const matching = 'SELECT rowid FROM body WHERE body MATCH ?';
  const books = complete
    ? `num IN (${matching}) AND id ${NOT_HIDDEN}`
    : `num IN (${matching} UNION SELECT num FROM books WHERE id IN temp.hidden)`;

  const counts = new Map<string, number>();
  const rows = catalog.prepared(`SELECT marks FROM listings WHERE ${books}`).pluck();
  for (const marks of rows.iterate(complete ? seen : unseen) as Iterable<string>) {
    for (const mark of marks.split(' '))
      if (mark.startsWith(kind)) counts.set(mark, (counts.get(mark) ?? 0) + 1);
  }
  return { complete, counts };
}

/** Null when the stored counts are right for this scope. */
export function tallyOf(catalog: Snapshot, scope: Filter, kind: string): Tally | null {
  if (passesEverything(scope) && !catalog.hidesBooks) return null;
  const tallies = catalog.derive('tallies', () => new Map<string, Tally>());
  const key = `${kind} ${matchExpression(catalog, [], scope)}`;
  const known = tallies.get(key);
  if (known) return known;

  if (tallies.size >= MAX_TALLIES) tallies.clear();
  if (tallies.size === 0) catalog.sql.exec(TABLES);
  const { complete, counts } = countMarks(catalog, scope, kind);
  const tally = { id: ++lastId, complete };
  const books = complete ? 'value' : 'books - value';
  catalog.run(
    `INSERT INTO scoped_names SELECT ?, num, mark, name, words, ${books}, -(${books})
     FROM json_each(?) CROSS JOIN names ON mark = key`,
    tally.id,
    JSON.stringify(Object.fromEntries(counts)),
  );
  tallies.set(key, tally);
  return tally;
}
