import type { Book, BookQuery, BookResults } from '../book';
import { Matches } from '../browse/matches';
import { oneName } from '../browse/one-name';
import { SortedOrder } from '../browse/sorted-order';
import type { Snapshot } from '../store/snapshot';
import type { Works } from '../works/works';
import { isInHead } from './body-fit';
import { type Candidate, Candidates } from './candidates';
import { type Hit, readCursor, writeCursor } from './cursor';
import { type Filter, passesNothing } from './filter';
import type { Fit } from './head-fit';
import { type ParsedQuery, parseQuery, type Term, wordsIn } from './parse-query';
import { type Question, understand } from './question';
import { Ranker, type Ranking } from './ranking';
import { RelevanceOrder } from './relevance-order';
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

/** It has a snippet if its synopsis explains words that its title, authors and series do not. */
function bookOf(catalog: Snapshot, candidate: Candidate, terms: Term[]): Book {
  const book = catalog.summary(candidate.num);
  const unexplained = terms.filter((term) => !isInHead(candidate, term));
  if (unexplained.length === 0) return book;
  const description = catalog.value<string>('SELECT description FROM contents WHERE num = ?', candidate.num)!;
  const snippet = snippetOf(description, unexplained);
  if (snippet) book.snippet = snippet;
  return book;
}

/**
 * A title may have quotation marks of its own, and between them a word that no book has. Then this is the search
 * without them. A search that is all in quotes stays exact.
 */
function withTypoInQuotes(books: Candidates, question: Question): Question | null {
  const isQuoted = ({ literal, field }: Term): boolean => literal && field === null;
  if (!question.terms.some(isQuoted) || question.terms.every(({ literal }) => literal)) return null;
  const words = question.terms.filter(isQuoted).flatMap((term) => wordsIn(question.text, term));
  if (words.filter((word) => !books.hasAny('body', [word])).length !== 1) return null;
  return understand({
    ...question,
    terms: question.terms.flatMap((term) => (isQuoted(term) ? wordsIn(question.text, term) : term)),
  });
}

function rank(books: Candidates, question: Question, request: BookRequest): Ranking {
  const { scope, filter, deliveries } = request;
  // Words that are right, of books that a chosen filter leaves out, are not mistakes.
  const mayGuess = (): boolean =>
    filter.required.length === scope.required.length ||
    !isFound(new Candidates(books.catalog, scope), question, false);
  const ranking = new Ranker(books, question, { deliveries, mayGuess }).rank();
  const unquoted = !ranking.sure && withTypoInQuotes(books, question);
  const correctedQuery =
    unquoted && new Ranker(books, unquoted, { deliveries, mayGuess }).rank().correctedQuery;
  const corrected =
    correctedQuery &&
    new Ranker(books, understand(parseQuery(correctedQuery)), { deliveries, mayGuess: () => false }).rank();
  return corrected && corrected.sure ? { ...corrected, correctedQuery } : ranking;
}

/** Whether a search is sure of some book among these. */
export function isFound(books: Candidates, question: Question, guesses: boolean): boolean {
  return new Ranker(books, question, { deliveries: () => 0, mayGuess: () => guesses }).rank().sure;
}

function nameOf(catalog: Snapshot, scope: Filter, { book, namesAuthor, author }: Fit): BookResults['named'] {
  const { authors, series } = catalog.summary(book.num);
  const [kind, id] = namesAuthor
    ? (['author', authors[author]?.id] as const)
    : (['series', series?.id] as const);
  const name = id && oneName(catalog, scope, kind, id);
  return name && (kind === 'author' || name.books > 1)
    ? { kind, id: name.id, name: name.name, books: name.books }
    : undefined;
}

/** What a page says of the search besides its books. */
function verdictOf(question: Question, { sure, isTitle, correctedQuery }: Ranking): Partial<BookResults> {
  if (question.onlyGreets && !isTitle) return { smallTalk: true };
  if (!sure) return { unsure: true, wanted: question.wanted };
  return correctedQuery ? { correctedQuery } : {};
}

/** One page of a search or, without terms, of the catalogue. */
export function findBooks(catalog: Snapshot, request: BookRequest): BookResults {
  const { typed, filter, limit, offset } = request;
  const sort = chooseSort(request);
  const after = request.cursor ? readCursor(sort, request.cursor) : null;
  const count = offset + limit + 1;
  const pageOf = <Found extends Hit>(hits: Found[], books: (page: Found[]) => Book[]): BookResults => ({
    items: books(hits.slice(offset, count - 1)),
    nextCursor: hits.length === count ? writeCursor(sort, hits[count - 2]!.position) : null,
  });
  const sorted = (terms: Term[]): Hit[] =>
    sort === 'relevance' || passesNothing(filter)
      ? []
      : new SortedOrder(catalog, new Matches(catalog, terms, filter), sort, request).page(after, count);
  if (typed.terms.length === 0)
    return pageOf(sorted([]), (page) => page.map(({ num }) => catalog.summary(num)));

  const question = understand(typed);
  const books = new Candidates(catalog, filter, request);
  const ranking = rank(books, question, request);
  const { terms, named } = ranking;
  const results =
    sort === 'relevance'
      ? pageOf(new RelevanceOrder(books, ranking, Boolean(request.works), after, count).page(), (page) =>
          page.map(({ book, bySynopsis }) => bookOf(catalog, book, bySynopsis ? terms : [])),
        )
      : pageOf(sorted(terms), (page) =>
          books.withRowids(page.map(({ num }) => num)).map((book) => bookOf(catalog, book, terms)),
        );
  const name = named && !after && offset === 0 && nameOf(catalog, request.scope, named);
  return Object.assign(results, verdictOf(question, ranking), name && { named: name });
}
