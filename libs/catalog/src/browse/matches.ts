import { type Filter, filterCondition } from '../search/filter';
import { anyFacet, termsExpression } from '../search/match-expression';
import type { Term } from '../search/parse-query';
import { BOOK_NUMBERS, LIMIT } from '../store/prepared-sql';
import type { Snapshot } from '../store/snapshot';
import { NumberSet } from './number-set';

/** Sorting this many takes about a millisecond. */
const FEW = 1500;
/** Words that more books than this have, and than one in eight, are quicker to test for than to collect. */
const COMMON_FROM = 20_000;

interface Collected {
  set: NumberSet;
  /** Their numbers, if they are few enough to sort. */
  few: number[] | null;
}

/** The books that have some words and pass a filter, hidden ones too. */
export class Matches {
  private readonly body: string;
  private readonly head: string | null;
  private collected: Collected | null = null;

  constructor(
    private readonly catalog: Snapshot,
    terms: Term[],
    private readonly filter: Filter,
  ) {
    this.body = termsExpression(catalog, terms, filter, 'body');
    this.head = terms.length > 0 ? termsExpression(catalog, terms, filter, 'head') : null;
  }

  /** Whether a walk through any order is likely to meet a page of them soon. */
  areCommon(): boolean {
    const books = this.catalog.bookCount();
    if (!this.head)
      return Math.min(books, ...this.filter.required.map((group) => anyFacet(group).books)) > books / 20;
    this.collected ??= this.collect(Math.max(COMMON_FROM, books >> 3));
    return !this.collected;
  }

  /** Tests one row of `heads`. */
  condition(): { sql: string; values: string[] } {
    const { sql, values } = filterCondition(this.filter);
    if (!this.head) return { sql, values };
    const has = (index: string, rowid: string): string =>
      `EXISTS (SELECT 1 FROM ${index} WHERE ${index} MATCH ? AND ${index}.rowid = heads.${rowid})`;
    return {
      sql: `${sql} AND (${has('body', 'num')} OR ${has('head', 'key')})`,
      values: [...values, this.body, this.head],
    };
  }

  among(nums: number[]): number[] {
    const { collected } = this;
    if (collected) return nums.filter((num) => collected.set.has(num));
    const { sql, values } = this.condition();
    return this.catalog.column(
      `SELECT num FROM json_each(?) CROSS JOIN heads ON num = value WHERE ${sql}`,
      JSON.stringify(nums),
      ...values,
    );
  }

  /** A filter's are kept until the catalogue changes, since each page of a list needs them again. */
  all(): Collected {
    const collect = (): Collected => this.collect()!;
    return (this.collected ??= this.head ? collect() : this.catalog.derive(`matches ${this.body}`, collect));
  }

  /** Null if an index has `limit` or more. A book may come twice. */
  numbers(limit = BOOK_NUMBERS): number[] | null {
    const inIndex = (index: string, expression: string): number[] | null =>
      this.catalog.json(
        `SELECT json_group_array(num) FROM (SELECT rowid % ${BOOK_NUMBERS} AS num FROM ${index} WHERE ${index} MATCH ? ${LIMIT})
         HAVING count(*) < ?`,
        expression,
        limit,
        limit,
      );
    const inBody = inIndex('body', this.body);
    const inHead = inBody && this.head ? inIndex('head', this.head) : [];
    return inBody && inHead && inBody.concat(inHead);
  }

  private collect(limit?: number): Collected | null {
    const nums = this.numbers(limit);
    return nums && { set: new NumberSet(nums), few: nums.length <= FEW ? nums : null };
  }
}
