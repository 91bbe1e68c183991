import { hash, randomUUID } from 'node:crypto';
import type { BooksQuery } from '@anaquel/contracts';
import { type Hit, type Position, writeCursor } from '../search/cursor';
import { type Order, orderBy, ORDERS, restOfOrder, wholeOrder } from '../store/orders';
import { LIMIT } from '../store/prepared-sql';
import { NOT_HIDDEN, type Snapshot } from '../store/snapshot';
import type { Works } from '../works/works';
import type { Matches } from './matches';

export type Sort = Exclude<NonNullable<BooksQuery['sort']>, 'relevance'>;
type Bound = [key: string | number, id: string | number];
type Row = { num: number; key: string | number; id: string };

/** Sorts after every key and id. */
const LAST = '\u{10ffff}';
const READING_ORDER: Order = { from: 'listings', columns: ['series_index', 'id'] };
/** How many books are tested for each one wanted, before the matches are taken to lie further off. */
const WALKED_PER_WANTED = 30;

/**
 * Matches in a fixed order. Common ones are met at once by walking the order's index. Others are collected,
 * and then sorted if they are few, or else picked out of the stored order.
 */
export class SortedOrder {
  private readonly order: Order;
  private readonly key: string;
  private readonly isAfter: string;
  private readonly start: Bound;

  /** With `works`, a work is listed once, where its leading edition falls. `seed` fixes a random order. */
  constructor(
    private readonly catalog: Snapshot,
    private readonly matches: Matches,
    private readonly sort: Sort,
    private readonly options: { works?: Works; seed?: string },
  ) {
    this.order = sort === 'series' ? READING_ORDER : ORDERS[sort];
    this.key = this.order.columns[0]!;
    this.isAfter = `(${this.key}, id) ${this.order.descending ? '<' : '>'} (?, ?)`;
    this.start = this.order.descending ? [LAST, LAST] : [sort === 'series' ? -Infinity : '', ''];
  }

  page(position: Position | null, count: number): Hit[] {
    if (this.sort !== 'random') {
      const rows = this.listed(position ? [position[0]!, position[1]!] : this.start, count);
      return rows.map(({ num, key, id }) => ({ num, position: [key, id] }));
    }
    // A random list starts at any id, and goes round once.
    const origin = String(
      position?.[0] ??
        hash('sha1', this.options.seed ?? randomUUID(), 'base64')
          .replace(/\W/g, '')
          .slice(0, 12),
    );
    const last = String(position?.[1] ?? origin);
    const wrapped = position !== null && last <= origin;
    const rows = wrapped ? [] : this.listed([last, last], count);
    const secondLap = this.listed(wrapped ? [last, last] : this.start, count - rows.length);
    return [...rows, ...secondLap.filter(({ id }) => id <= origin)].map(({ num, id }) => ({
      num,
      position: [origin, id],
    }));
  }

  private listed(from: Bound, count: number): Row[] {
    const { works } = this.options;
    const listed: Row[] = [];
    for (let wanted = works ? count + 8 : count; listed.length < count; wanted *= 2) {
      const rows = this.after(from, wanted);
      listed.push(...(works?.leadingOnly(rows, (nums) => this.matches.among(nums)) ?? rows));
      if (rows.length < wanted) break;
      from = [rows.at(-1)!.key, rows.at(-1)!.id];
    }
    return listed.slice(0, count);
  }

  private after(from: Bound, count: number): Row[] {
    const { catalog, matches, sort } = this;
    if (sort === 'series') return this.sorted(matches.numbers()!, from, count);
    const walked = matches.areCommon() ? this.walk(from, count) : [];
    if (walked.length === count) return walked;
    const { set, few } = matches.all();
    if (few) return this.sorted(few, from, count);

    const isAfter = `SELECT ${this.isAfter} FROM ${this.order.from} WHERE num = ?`;
    const picked: number[] = [];
    restOfOrder(wholeOrder(catalog, sort), (num) => catalog.value(isAfter, ...from, num) === 1).some(
      (num) => set.has(num) && picked.push(num) === count + catalog.hiddenCount,
    );
    return this.sorted(picked, from, count);
  }

  private walk(from: Bound, count: number): Row[] {
    const { sql, values } = this.matches.condition();
    return this.catalog.rows(
      `SELECT num, walked.key, id FROM (${this.select(this.order.from)}) AS walked CROSS JOIN heads USING (num, id)
       WHERE ${sql} ${LIMIT}`,
      ...from,
      count * WALKED_PER_WANTED,
      ...values,
      count,
    );
  }

  private sorted(nums: number[], from: Bound, count: number): Row[] {
    const books = `(SELECT value AS num FROM json_each(?)) CROSS JOIN ${this.order.from} USING (num)`;
    return this.catalog.rows(this.select(books), JSON.stringify([...new Set(nums)]), ...from, count);
  }

  private select(books: string): string {
    return `SELECT num, ${this.key} AS key, id FROM ${books} WHERE ${this.isAfter} AND id ${NOT_HIDDEN} ${orderBy(this.order)} ${LIMIT}`;
  }
}

/** A cursor into a series, just before one volume. */
export function cursorBeforeVolume(index: number): string {
  return writeCursor('series', [index, '']);
}

/** A cursor into a series, past every edition of one volume. */
export function cursorAfterVolume(index: number): string {
  return writeCursor('series', [index, LAST]);
}
