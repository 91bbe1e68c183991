import type { NameRow, Snapshot } from '../store/snapshot';
import { facetOf } from '../text/facets';
import type { Filter } from './filter';
import type { Term } from './parse-query';

export type Index = 'head' | 'body';

/** Part of a MATCH expression, and roughly how many books it alone would match. */
export interface Clause {
  expression: string;
  books: number;
}

/** A token that no book has. */
const NOTHING = '__';
const COMMON_FROM_BOOKS = 2000;
/** FTS5's parser has a small stack. */
const MAX_NESTING = 24;
/** How many index entries the phrases of one query may make FTS5 compare: about 20 ms. */
const PHRASE_BUDGET = 300_000;

export function anyOf(clauses: Clause[]): Clause {
  return {
    expression: `(${clauses.map(({ expression }) => expression).join(' OR ') || NOTHING})`,
    books: clauses.reduce((sum, { books }) => sum + books, 0),
  };
}

export function anyFacet(names: NameRow[]): Clause {
  return anyOf(names.map(({ facet, books }) => ({ expression: facet, books })));
}

/** At most how many books have a term; 0 for any but the common ones. */
export function booksWith(catalog: Snapshot, { tokens }: Term): number {
  return tokens.reduce((fewest, token) => Math.min(fewest, catalog.frequency(token)), Infinity);
}

/** Folded tokens hold no quotation mark, so user text cannot leave the quotes. */
export function termClause(catalog: Snapshot, term: Term, index: Index): Clause {
  const phrase = term.tokens.join(' ');
  const books = booksWith(catalog, term);
  // The head has no words of tags, so it finds the books that have exactly this one.
  if (index === 'head' && term.field === 'tags') return { expression: facetOf('tag', phrase), books };
  const unfinished = index === 'head' && term.prefix;
  const forms = (term.forms ?? []).filter((form) => !(unfinished && form.startsWith(phrase)));
  const phrases = [`"${phrase}"${unfinished ? '*' : ''}`, ...forms.map((form) => `"${form}"`)];
  return {
    expression: `${term.field ? `${term.field}:` : ''}${forms.length > 0 ? `(${phrases.join(' OR ')})` : phrases[0]}`,
    books: unfinished && phrase.length < 3 ? Math.max(books, COMMON_FROM_BOOKS * 10) : books,
  };
}

/**
 * Every clause, within the filter. An AND steps through all of its children's lists at once, which is slow
 * for common words. `NOT` of nothing keeps FTS5 from flattening nested ANDs, so that a common word is only
 * looked up in the books that have all the rarer ones.
 */
export function matchExpression(catalog: Snapshot, clauses: Clause[], filter: Filter): string {
  const distinct = new Map(
    [...clauses, ...filter.required.map(anyFacet)].map((clause) => [clause.expression, clause]),
  );
  const [rarest = anyFacet(catalog.allOf('library')), ...others] = [...distinct.values()].sort(
    (a, b) => a.books - b.books,
  );
  let expression = rarest.expression;
  let nesting = 0;
  for (const [position, clause] of others.entries()) {
    if (position > 0 && clause.books >= COMMON_FROM_BOOKS && nesting++ < MAX_NESTING) {
      expression = `(${expression}) NOT ${NOTHING}`;
    }
    expression += ` AND ${clause.expression}`;
  }
  return filter.barred.length > 0 ? `(${expression}) NOT ${anyFacet(filter.barred).expression}` : expression;
}

export function termsExpression(catalog: Snapshot, terms: Term[], filter: Filter, index: Index): string {
  return matchExpression(
    catalog,
    terms.map((term) => termClause(catalog, term, index)),
    filter,
  );
}

/** Roughly how many index entries FTS5 compares to rule a phrase out. */
function phraseCost(catalog: Snapshot, term: Term): number {
  return term.tokens.length < 2 ? 0 : term.tokens.length * booksWith(catalog, term);
}

/**
 * A long phrase of nothing but very common words could hold the process for a second. Past the budget, its
 * further words must still be in the book, but anywhere in it.
 */
export function affordable(catalog: Snapshot, terms: Term[]): Term[] {
  if (terms.every(({ tokens }) => tokens.length === 1)) return terms;
  let budget = PHRASE_BUDGET;
  return terms.flatMap((term) => {
    const cost = phraseCost(catalog, term);
    const fitting = Math.floor((term.tokens.length * budget) / cost);
    const kept = Math.max(fitting, budget === PHRASE_BUDGET ? 3 : 1);
    budget = Math.max(budget - cost, 0);
    if (cost === 0 || kept >= term.tokens.length) return term;
    const pieces = [term.tokens.slice(0, kept), ...term.tokens.slice(kept).map((token) => [token])];
    return pieces.map((tokens) => ({ ...term, tokens, forms: undefined, prefix: false, literal: true }));
  });
}
