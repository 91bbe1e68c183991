import type { Book, BookQuery, BookResults } from '../book';
import { Matches } from '../browse/matches';
import { SortedOrder } from '../browse/sorted-order';
import type { Snapshot } from '../store/snapshot';
import type { Works } from '../works/works';
import { candidateOf } from './candidates';
import { Correction } from './correction';
import { applyEdits, type Edit, type Hit, readCursor, writeCursor } from './cursor';
import { type Filter, passesNothing } from './filter';
import { affordable } from './match-expression';
import { type ParsedQuery, parseQuery, type Term } from './parse-query';
import { RelevanceOrder } from './relevance-order';
import { inHead } from './scoring';
import { snippetOf } from './snippet';

export interface BookRequest extends Pick<BookQuery, 'sort' | 'series' | 'cursor' | 'seed'> {
  typed: ParsedQuery;
  /** What the caller may see; `filter` adds what they asked for. */
  scope: Filter;
  filter: Filter;
  /** Given when each work is to be listed once. */
  works?: Works;
  /** Those that the reader reads. */
  languages: string[];
  limit: number;
  offset: number;
  deliveries: (id: string) => number;
}

function chooseSort({ sort, series, typed }: BookRequest): NonNullable<BookQuery['sort']> {
  if (sort === 'series' && !series) return 'title';
  if (sort && sort !== 'relevance') return sort;
  if (typed.terms.length > 0) return 'relevance';
  return series ? 'series' : 'newest';
}

function bookOf(catalog: Snapshot, { num, inHead: known }: Hit, terms: Term[]): Book {
  const book = catalog.json<Book>('SELECT summary FROM contents WHERE num = ?', num);
  if (known || terms.length === 0) return book;
  const candidate = candidateOf(catalog, num);
  const unexplained = terms.filter((term) => !inHead(candidate, term));
  if (unexplained.length === 0) return book;
  const snippet = snippetOf(
    catalog.value<string>('SELECT description FROM contents WHERE num = ?', num)!,
    unexplained,
  );
  if (snippet) book.snippet = snippet;
  return book;
}

/** One page of a search or, without terms, of the catalogue. */
export function findBooks(catalog: Snapshot, request: BookRequest): BookResults {
  const { typed, filter, limit, offset } = request;
  const sort = chooseSort(request);
  const cursor = request.cursor ? readCursor(sort, request.cursor) : null;
  if (passesNothing(filter)) return { items: [], nextCursor: null };

  const attempt = (edits: Edit[]): { edits: Edit[]; terms: Term[]; hits: Hit[] } => {
    const terms = affordable(
      catalog,
      edits.length > 0 ? parseQuery(applyEdits(typed.text, edits)).terms : typed.terms,
    );
    const order =
      sort === 'relevance'
        ? new RelevanceOrder(catalog, terms, typed.text, filter, request.deliveries)
        : new SortedOrder(catalog, new Matches(catalog, terms, filter), sort, request);
    return { edits, terms, hits: order.page(cursor?.position ?? null, offset + limit + 1) };
  };
  const correction = new Correction(catalog, typed.terms, filter);
  let found = attempt(cursor?.edits ?? correction.findCredit() ?? []);
  const rescue =
    !cursor &&
    found.hits.length === 0 &&
    (correction.find(request.scope) ?? correction.findInQuotes(typed.text, request.scope));
  if (rescue) found = attempt(rescue);

  const { edits, terms, hits } = found;
  const page = hits.slice(offset, offset + limit);
  const last = hits.length > offset + limit ? page.at(-1) : undefined;
  return {
    items: page.map((hit) => bookOf(catalog, hit, terms)),
    nextCursor: last ? writeCursor(sort, { position: last.position, edits }) : null,
    ...(edits.length > 0 && hits.length > 0 && { correctedQuery: applyEdits(typed.text, edits) }),
  };
}
