import { randomBytes } from 'node:crypto';
import type { BooksQuery } from '@anaquel/contracts';
import { candidateOf } from '../search/candidates';
import { type Hit, type Position, writeCursor } from '../search/cursor';
import { type Filter, filterCondition, passesEverything } from '../search/filter';
import { anyMark, type Index, termsExpression } from '../search/match-expression';
import type { Term } from '../search/parse-query';
import { matchesHead } from '../search/scoring';
import { BOOK_NUMBERS, LIMIT } from '../store/connection';
import { NOT_HIDDEN, type Snapshot } from '../store/snapshot';
import { BookSet } from './book-set';

type Sort = Exclude<NonNullable<BooksQuery['sort']>, 'relevance'>;

/** Ids break ties. They are hashes, so their own order is a shuffle. Only `books` has an index of them. */
const ORDERS = {
  newest: { table: 'listings', key: 'added_at', descending: true },
  year: { table: 'listings', key: 'year', descending: true },
  title: { table: 'listings', key: 'title_key', descending: false },
  series: { table: 'listings', key: 'series_index', descending: false },
  random: { table: 'books', key: 'id', descending: false },
};

/** Sorts after every key and id. */
const LAST = '\u{10ffff}';
const FIRST_STRIDE = 250;
/** Testing a book against words costs several times more than against marks, so collecting pays for longer. */
const FIRST_COLLECTION = { marks: 6000, words: 20_000 };
/** How many entries of an index can be walked in the time that it takes to sort one book. */
const WALKED_PER_SORTED = 8;
/** If this does not fill a page, the matches lie far off, as Japanese titles do from A. */
const LONG_STRIDE = 4000;
/** Reading a longer order in one piece would hold the process for more than 50 ms. */
const MAX_WHOLE_ORDER = 250_000;

type Bound = [key: string | number, id: string | number];
type Row = { num: number; key: string | number; id: string };

/**
 * Matches in a fixed order. Few matches are quickest to sort, and many to pick out while walking the order's
 * index; very many are not even worth collecting, as testing a few books fills a page. Which holds here is
 * not known beforehand, so the ways take turns with growing effort.
 */
export class SortedOrder {
  private readonly key: string;
  private readonly range: string;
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
    const lowest: Bound = [key === 'id' || key === 'title_key' ? '' : -Infinity, ''];
    const highest: Bound = [LAST, LAST];
    const [after, upTo, direction] = descending ? ['<', '>=', 'DESC'] : ['>', '<=', 'ASC'];
    this.key = key;
    this.range = `(${key}, id) ${after} (?, ?) AND (${key}, id) ${upTo} (?, ?) AND id ${NOT_HIDDEN}`;
    this.orderBy = key === 'id' ? 'ORDER BY id' : `ORDER BY ${key} ${direction}, id ${direction}`;
    [this.start, this.end] = descending ? [highest, lowest] : [lowest, highest];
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
    if (rows.length < count) {
      rows.push(...this.between(wrapped ? [last, last] : this.start, [origin, origin], count - rows.length));
    }
    return rows.map(({ num, id }) => ({ num, position: [origin, id] }));
  }

  private between(from: Bound, to: Bound, count: number): Row[] {
    const source = '(SELECT value AS num FROM json_each(?)) CROSS JOIN listings USING (num)';
    return this.catalog.rows(
      `SELECT num, ${this.key} AS key, id FROM ${source} WHERE ${this.range} ${this.orderBy} ${LIMIT}`,
      JSON.stringify(this.shortlist(from, to, count)),
      ...from,
      ...to,
      count,
    );
  }

  /** Matches among which the page is. */
  private shortlist(from: Bound, to: Bound, count: number): number[] {
    if (this.sort === 'series') return this.allMatches(BOOK_NUMBERS)!.numbers;
    const { table } = ORDERS[this.sort];
    const unfiltered = this.terms.length === 0 && passesEverything(this.filter);
    const collection = FIRST_COLLECTION[this.terms.length > 0 ? 'words' : 'marks'];
    const books = anyMark(this.catalog.allOf('library')).books;
    const atLeast = this.fewestMatches(books);
    const passes = this.bookTest();
    const picked: number[] = [];
    let matches: BookSet | null = null;

    for (let round = 0; ; round++) {
      const stride = (unfiltered ? count : FIRST_STRIDE) * 2 ** round;
      const affordable = collection * 4 ** round;
      if (!unfiltered && atLeast < affordable) matches ??= this.allMatches(affordable);
      if (matches && matches.numbers.length * WALKED_PER_SORTED < stride * 2 + 2000) return matches.numbers;
      const walked = this.walk(from, to, stride);
      if (unfiltered && table === 'listings') return walked;
      for (const num of walked) {
        if ((matches ? matches.has(num) : passes(num)) && picked.push(num) === count) return picked;
      }
      if (walked.length < stride) return picked;
      if (matches && table === 'listings' && stride >= LONG_STRIDE && books <= MAX_WHOLE_ORDER)
        return [...picked, ...this.pickFromWholeOrder(walked.at(-1)!, matches, count - picked.length)];
      from = this.catalog.json(
        `SELECT json_array(${this.key}, id) FROM ${table} WHERE num = ?`,
        walked.at(-1),
      );
    }
  }

  private walk(from: Bound, to: Bound, limit: number): number[] {
    const books = `SELECT num FROM ${ORDERS[this.sort].table} WHERE ${this.range} ${this.orderBy} ${LIMIT}`;
    return this.catalog.json(`SELECT json_group_array(num) FROM (${books})`, ...from, ...to, limit);
  }

  /** Reads the order once until the catalogue changes, at four bytes a book. */
  private pickFromWholeOrder(after: number, matches: BookSet, count: number): number[] {
    const order = this.catalog.derive(`order ${this.sort}`, () =>
      Int32Array.from(this.walk(this.start, this.end, BOOK_NUMBERS)),
    );
    const picked: number[] = [];
    for (let at = order.indexOf(after) + 1; at < order.length && picked.length < count; at++) {
      if (matches.has(order[at]!)) picked.push(order[at]!);
    }
    return picked;
  }

  /** What the stored counts promise, so that no time goes on a collection that cannot be finished. */
  private fewestMatches(books: number): number {
    const [group, ...others] = this.filter.required;
    if (this.terms.length > 0 || others.length > 0) return 0;
    return (group ? Math.max(...group.map((name) => name.books)) : books) - anyMark(this.filter.barred).books;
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
