import { randomBytes } from 'node:crypto';
import { candidateOf } from '../search/candidates';
import { type Hit, type Position, writeCursor } from '../search/cursor';
import { type Filter, filterCondition, passesEverything } from '../search/filter';
import { anyFacet, type Index, termsExpression } from '../search/match-expression';
import type { Term } from '../search/parse-query';
import { matchesHead } from '../search/scoring';
import { BOOK_NUMBERS, LIMIT } from '../store/prepared-sql';
import type { Snapshot } from '../store/snapshot';
import { BookSet } from './book-set';
import { type Bound, LAST, OrderIndex, type Row, type Sort } from './order-index';

const FIRST_STRIDE = 250;
/** Testing a book against words costs several times more than against facets, so collecting pays for longer. */
const FIRST_COLLECTION = { facets: 6000, words: 20_000 };
/** How many entries of an index can be walked in the time that it takes to sort one book. */
const WALKED_PER_SORTED = 8;
/** If this does not fill a page, the matches lie far off, as Japanese titles do from A. */
const LONG_STRIDE = 4000;
/** Sorting this many takes about 5 ms. */
const MAX_SORTED = 7000;
/** Reading a longer order in one piece would hold the process for more than 50 ms. */
const MAX_WHOLE_ORDER = 250_000;

/**
 * Matches in a fixed order. Few matches are quickest to sort, and many to pick out while walking the order's
 * index; very many are not even worth collecting, as testing a few books fills a page. Which holds here is
 * not known beforehand, so the ways take turns with growing effort.
 */
export class SortedOrder {
  private readonly order: OrderIndex;
  private readonly expressions: [Index, string][];

  constructor(
    private readonly catalog: Snapshot,
    private readonly terms: Term[],
    private readonly filter: Filter,
    private readonly sort: Sort,
  ) {
    this.order = new OrderIndex(catalog, sort);
    const indexes: Index[] = terms.length > 0 ? ['body', 'head'] : ['body'];
    this.expressions = indexes.map((index) => [index, termsExpression(catalog, terms, filter, index)]);
  }

  page(position: Position | null, count: number): Hit[] {
    if (this.sort !== 'random') {
      const rows = this.between(
        position ? [position[0]!, position[1]!] : this.order.start,
        this.order.end,
        count,
      );
      return rows.map(({ num, key, id }) => ({ num, position: [key, id] }));
    }
    // A random list starts at any id, and goes round once.
    const origin = String(position?.[0] ?? randomBytes(9).toString('base64').replace(/[+/]/g, ''));
    const last = String(position?.[1] ?? origin);
    const wrapped = position !== null && last <= origin;
    const rows = wrapped ? [] : this.between([last, last], this.order.end, count);
    if (rows.length < count) {
      rows.push(
        ...this.between(wrapped ? [last, last] : this.order.start, [origin, origin], count - rows.length),
      );
    }
    return rows.map(({ num, id }) => ({ num, position: [origin, id] }));
  }

  private between(from: Bound, to: Bound, count: number): Row[] {
    return this.order.sorted(this.shortlist(from, to, count), from, to, count);
  }

  /** Matches among which the page is. */
  private shortlist(from: Bound, to: Bound, count: number): number[] {
    if (this.sort === 'series') return this.allMatches(BOOK_NUMBERS)!.numbers;
    const { order } = this;
    const unfiltered = this.terms.length === 0 && passesEverything(this.filter);
    const collection = FIRST_COLLECTION[this.terms.length > 0 ? 'words' : 'facets'];
    const books = this.catalog.bookCount();
    const atLeast = this.fewestMatches(books);
    const passes = this.bookTest();
    const picked: number[] = [];
    let matches: BookSet | null = null;
    const fillsPage = (nums: number[] | Int32Array): boolean =>
      nums.some((num) => (matches ? matches.has(num) : passes(num)) && picked.push(num) === count);

    for (let round = 0; ; round++) {
      const stride = (unfiltered ? count : FIRST_STRIDE) * 2 ** round;
      const affordable = collection * 4 ** round;
      if (!unfiltered && atLeast < affordable) matches ??= this.allMatches(affordable);
      if (matches && matches.numbers.length * WALKED_PER_SORTED < stride * 2 + 2000) return matches.numbers;
      const walked = order.walk(from, to, stride);
      if (unfiltered && !order.holdsMissing) return walked;
      if (fillsPage(walked) || walked.length < stride) return picked;
      const farOff = stride >= LONG_STRIDE && matches?.numbers;
      if (farOff && farOff.length <= MAX_SORTED) return farOff;
      if (farOff && this.sort !== 'random' && books <= MAX_WHOLE_ORDER) {
        fillsPage(order.allAfter(walked.at(-1)!));
        return picked;
      }
      from = order.boundAt(walked.at(-1)!);
    }
  }

  /** What the stored counts promise, so that no time goes on a collection that cannot be finished. */
  private fewestMatches(books: number): number {
    const [group, ...others] = this.filter.required;
    if (this.terms.length > 0 || others.length > 0) return 0;
    return (
      (group ? Math.max(...group.map((name) => name.books)) : books) - anyFacet(this.filter.barred).books
    );
  }

  /** Whether one book is present and matches. */
  private bookTest(): (num: number) => boolean {
    const { catalog, terms } = this;
    const { sql, values } = filterCondition(this.filter);
    const inFilter = `SELECT 1 FROM listings WHERE num = ? AND ${sql}`;
    const inBody = 'SELECT 1 FROM body WHERE body MATCH ? AND rowid = CAST(? AS INTEGER)';
    return (num) =>
      catalog.value(inFilter, num, ...values) === 1 &&
      (terms.length === 0 ||
        matchesHead(catalog, candidateOf(catalog, num), terms) ||
        catalog.value(inBody, this.expressions[0]![1], num) === 1);
  }

  /** The numbers of all matching books, unless there are `limit` or more. */
  private allMatches(limit: number): BookSet | null {
    const lists: string[] = [];
    for (const [index, expression] of this.expressions) {
      const list = this.catalog.value<string>(
        `SELECT json_group_array(num) FROM (SELECT rowid % ${BOOK_NUMBERS} AS num FROM ${index} WHERE ${index} MATCH ? ${LIMIT})
         HAVING count(*) < ?`,
        expression,
        limit,
        limit,
      );
      if (!list) return null;
      lists.push(list);
    }
    return new BookSet(lists.map((list) => JSON.parse(list) as number[]));
  }
}

/** A cursor into a series, past every edition of one volume. */
export function cursorAfterVolume(index: number): string {
  return writeCursor('series', { position: [index, LAST], edits: [] });
}
