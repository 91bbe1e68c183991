import { BOOK_NUMBERS, LIMIT } from '../store/prepared-sql';
import { NOT_HIDDEN, type Snapshot } from '../store/snapshot';
import { searchable } from '../text/fold';
import type { Index } from './match-expression';

/** A row of `heads`: what is needed to rank a book. Its text is folded. */
export type Candidate = [
  num: number,
  id: string,
  key: number,
  title: string,
  authors: string,
  series: string,
];

export const AS_CANDIDATES = 'json_group_array(json_array(num, id, key, title, authors, series))';

/** The first matches after a rowid, in the order of the index. */
export function candidates(
  catalog: Snapshot,
  index: Index,
  expression: string,
  limit: number,
  after = 0,
): Candidate[] {
  // A JavaScript number is bound as a real, with which FTS5 cannot seek.
  return catalog.json(
    `SELECT ${AS_CANDIDATES} FROM (
       SELECT heads.num, id, key, heads.title, heads.authors, heads.series
       FROM ${index} CROSS JOIN heads ON num = ${index}.rowid % ${BOOK_NUMBERS}
       WHERE ${index} MATCH ? AND ${index}.rowid > CAST(? AS INTEGER) AND id ${NOT_HIDDEN}
       ORDER BY ${index}.rowid ${LIMIT})`,
    expression,
    after,
    limit,
  );
}

export function candidateOf(catalog: Snapshot, num: number): Candidate {
  return catalog.json<Candidate[]>(`SELECT ${AS_CANDIDATES} FROM heads WHERE num = ?`, num)[0]!;
}

/** What the body index has of a book beyond its head, as lower-case searchable text. */
export function bodyText(catalog: Snapshot, num: number): { tags: string; synopsis: string } {
  const [row] = catalog.rows<{ tags: string; description: string }>(
    "SELECT tag_words || ' _ ' || other_words AS tags, description FROM contents WHERE num = ?",
    num,
  );
  return { tags: row!.tags.toLowerCase(), synopsis: searchable(row!.description).toLowerCase() };
}
