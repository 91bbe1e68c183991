import { randomBytes } from 'node:crypto';
import type { BooksQuery } from '@anaquel/contracts';
import { type Hit, type Position, writeCursor } from '../search/cursor';
import { type Filter, filterCondition, passesEverything } from '../search/filter';
import { type Index, termsExpression } from '../search/match-expression';
import type { Term } from '../search/parse-query';
import { BOOK_NUMBERS, LIMIT } from '../store/connection';
import { NOT_HIDDEN, type Snapshot } from '../store/snapshot';

export type Sort = Exclude<NonNullable<BooksQuery['sort']>, 'relevance'>;

/** Ids break ties. They are hashes, so their own order is a shuffle. */
const ORDERS = {
  newest: { key: 'added_at', descending: true },
  year: { key: 'year', descending: true },
  title: { key: 'title_key', descending: false },
  series: { key: 'series_index', descending: false },
  random: { key: 'id', descending: false },
};

/** Sorts after every key and id. */
const LAST = '\u{10ffff}';
const FIRST_STRIDE = 400;
/** How many matches can be sorted in the time that one row takes to test, by its marks or by a MATCH. */
const SORTED_PER_TESTED = { marks: 2, terms: 24 };

type Bound = [key: string | number, id: string | number];
type Row = { num: number; key: string | number; id: string };

/**
 * Matches in a fixed order. Few matches are quickest to collect and sort, and many to pick out while walking
 * the order's index. Which holds here is not known beforehand, so the two take turns with doubling effort.
 */
export class SortedOrder {
  private readonly key: string;
  private readonly after: string;
  private readonly orderBy: string;
  private readonly start: Bound;
  private readonly end: Bound;
  private readonly expressions: [Index, string][];

  constructor(
    private readonly catalog: Snapshot,
    private readonly terms: Term[],
    private readonly filter: Filter,
    private readonly sort: Sort,
  ) {
    const { key, descending } = ORDERS[sort];
    const direction = descending ? 'DESC' : 'ASC';
    const bounds: [Bound, Bound] = [
      [key === 'id' || key === 'title_key' ? '' : -Infinity, ''],
      [LAST, LAST],
    ];
    this.key = key;
    this.after = descending ? '<' : '>';
    this.orderBy = key === 'id' ? 'ORDER BY id' : `ORDER BY ${key} ${direction}, id ${direction}`;
    [this.start, this.end] = descending ? [bounds[1], bounds[0]] : bounds;
    const indexes: Index[] = terms.length > 0 ? ['body', 'head'] : ['body'];
    this.expressions = indexes.map((index) => [index, termsExpression(catalog, terms, filter, index)]);
  }

  page(position: Position | null, count: number): Hit[] {
    if (this.sort !== 'random') {
      const rows = this.between(position ? [position[0]!, position[1]!] : this.start, this.end, count);
      return rows.map(({ num, key, id }) => ({ num, position: [key, id] }));
    }
    // A random list starts at any id, and goes round once.
    const origin = String(position?.[0] ?? randomBytes(9).toString('base64').replace(/[+/]/g, ''));
    const last = String(position?.[1] ?? origin);
    const wrapped = position !== null && last <= origin;
    const rows = wrapped ? [] : this.between([last, last], this.end, count);
    if (rows.length < count)
      rows.push(...this.between(wrapped ? [last, last] : this.start, [origin, origin], count - rows.length));
    return rows.map(({ num, id }) => ({ num, position: [origin, id] }));
  }

  private between(from: Bound, to: Bound, count: number): Row[] {
    const { catalog, key, after, orderBy } = this;
    // Only `books` has an index of ids.
    const ordered = key === 'id' ? 'books' : 'listings';
    const walked =
      key === 'id' ? 'books CROSS JOIN (SELECT num, marks FROM listings) USING (num)' : 'listings';
    const range = `(${key}, id) ${after} (?, ?) AND (${key}, id) ${after === '>' ? '<=' : '>='} (?, ?)`;
    const select = (source: string, condition: string): string =>
      `SELECT num, ${key} AS key, id FROM ${source} WHERE ${range} AND id ${NOT_HIDDEN} AND ${condition} ${orderBy} ${LIMIT}`;
    const test = this.rowTest();
    const walk = (until: Bound, limit: number): Row[] =>
      catalog.rows(select(walked, test.sql), ...from, ...until, ...test.values, limit);
    if (this.terms.length === 0 && passesEverything(this.filter)) return walk(to, count);

    const rows: Row[] = [];
    const ratio = SORTED_PER_TESTED[this.terms.length > 0 ? 'terms' : 'marks'];
    for (let stride = FIRST_STRIDE; rows.length < count; stride *= 2) {
      const matches = this.allMatches(this.sort === 'series' ? BOOK_NUMBERS : stride * ratio);
      if (matches) {
        const source = '(SELECT value AS num FROM json_each(?)) CROSS JOIN listings USING (num)';
        return [
          ...rows,
          ...catalog.rows<Row>(select(source, 'true'), matches, ...from, ...to, count - rows.length),
        ];
      }
      const [stop] = catalog.rows<Row>(
        `SELECT ${key} AS key, id FROM ${ordered} WHERE ${range} ${orderBy} LIMIT 1 OFFSET ? + 0`,
        ...from,
        ...to,
        stride,
      );
      rows.push(...walk(stop ? [stop.key, stop.id] : to, count - rows.length));
      if (!stop) break;
      from = [stop.key, stop.id];
    }
    return rows;
  }

  private rowTest(): { sql: string; values: string[] } {
    if (this.terms.length === 0) return filterCondition(this.filter);
    return {
      sql: `(EXISTS (SELECT 1 FROM body WHERE body MATCH ? AND body.rowid = num) OR EXISTS (
        SELECT 1 FROM head WHERE head MATCH ? AND head.rowid = (SELECT key FROM (SELECT num AS book, key FROM heads) WHERE book = num)))`,
      values: this.expressions.map(([, expression]) => expression),
    };
  }

  /** The numbers of all matching books as JSON, unless there are `limit` or more. */
  private allMatches(limit: number): string | null {
    const lists: number[][] = [];
    for (const [index, expression] of this.expressions) {
      const nums = this.catalog.json<number[]>(
        `SELECT json_group_array(num) FROM (SELECT rowid % ${BOOK_NUMBERS} AS num FROM ${index} WHERE ${index} MATCH ? ${LIMIT})`,
        expression,
        limit,
      );
      if (nums.length >= limit) return null;
      lists.push(nums);
    }
    const sorted = Uint32Array.from(lists.flat()).sort();
    return `[${sorted.filter((num, at) => num !== sorted[at - 1]).join()}]`;
  }
}

/** A cursor into a series, past every edition of one volume. */
export function cursorAfterVolume(index: number): string {
  return writeCursor('series', { position: [index, LAST], edits: [] });
}
