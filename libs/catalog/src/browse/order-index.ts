import type { BooksQuery } from '@anaquel/contracts';
import { BOOK_NUMBERS, LIMIT } from '../store/prepared-sql';
import { NOT_HIDDEN, type Snapshot } from '../store/snapshot';

export type Sort = Exclude<NonNullable<BooksQuery['sort']>, 'relevance'>;
export type Bound = [key: string | number, id: string | number];
export type Row = { num: number; key: string | number; id: string };

/** Ids break ties. They are hashes, so their own order is a shuffle. Only `books` has an index of them. */
const ORDERS = {
  newest: { table: 'listings', key: 'added_at', descending: true },
  year: { table: 'listings', key: 'year', descending: true },
  title: { table: 'listings', key: 'title_key', descending: false },
  series: { table: 'listings', key: 'series_index', descending: false },
  random: { table: 'books', key: 'id', descending: false },
};

/** Sorts after every key and id. */
export const LAST = '\u{10ffff}';

/** The books that are not hidden, in one order. A stretch of it lies after one bound, up to another. */
export class OrderIndex {
  readonly start: Bound;
  readonly end: Bound;
  /** Whether a walk also meets books that have gone missing. */
  readonly holdsMissing: boolean;
  private readonly table: string;
  private readonly key: string;
  private readonly stretch: string;

  constructor(
    private readonly catalog: Snapshot,
    sort: Sort,
  ) {
    const { table, key, descending } = ORDERS[sort];
    const lowest: Bound = [key === 'id' || key === 'title_key' ? '' : -Infinity, ''];
    const highest: Bound = [LAST, LAST];
    const [after, upTo, direction] = descending ? ['<', '>=', 'DESC'] : ['>', '<=', 'ASC'];
    const orderBy = key === 'id' ? 'id' : `${key} ${direction}, id ${direction}`;
    [this.start, this.end] = descending ? [highest, lowest] : [lowest, highest];
    this.holdsMissing = table === 'books';
    this.table = table;
    this.key = key;
    this.stretch = `WHERE (${key}, id) ${after} (?, ?) AND (${key}, id) ${upTo} (?, ?) AND id ${NOT_HIDDEN}
      ORDER BY ${orderBy} ${LIMIT}`;
  }

  /** The first of these books in a stretch. */
  sorted(nums: number[], from: Bound, to: Bound, limit: number): Row[] {
    return this.catalog.rows(
      `SELECT num, ${this.key} AS key, id
       FROM (SELECT value AS num FROM json_each(?)) CROSS JOIN listings USING (num) ${this.stretch}`,
      JSON.stringify(nums),
      ...from,
      ...to,
      limit,
    );
  }

  /** The numbers of the first books in a stretch. */
  walk(from: Bound, to: Bound, limit: number): number[] {
    const books = `SELECT num FROM ${this.table} ${this.stretch}`;
    return this.catalog.json(`SELECT json_group_array(num) FROM (${books})`, ...from, ...to, limit);
  }

  boundAt(num: number): Bound {
    return this.catalog.json(`SELECT json_array(${this.key}, id) FROM ${this.table} WHERE num = ?`, num);
  }

  /** Every book after this one. The whole order is kept until the catalogue changes, at four bytes a book. */
  allAfter(num: number): Int32Array {
    const order = this.catalog.derive(`order ${this.key}`, () =>
      Int32Array.from(this.walk(this.start, this.end, BOOK_NUMBERS)),
    );
    return order.subarray(order.indexOf(num) + 1);
  }
}
