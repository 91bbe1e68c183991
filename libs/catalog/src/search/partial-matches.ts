import { titleLength } from '../store/head-key';
import type { Candidate, Candidates } from './candidates';
import { booksWith } from './match-expression';
import type { Term } from './parse-query';
import type { SearchTerm, SearchTerms } from './search-terms';
import { placeOf, type WordMatcher } from './word-matcher';

/** The books that have one word, in ascending order of rowid, and what having it is worth. */
interface Postings {
  rowids: number[];
  weight: number;
}

const HEAD = { lists: 8, rowids: 500, candidates: 24, ofEachWord: 6 };
const BODY = { rowids: 24_000, shortlist: 100, candidates: 20 };
/** The plots that people remember are mostly of well-known books: the best known counts as one more rare word. */
const FAME_IN_PLOT = 10 / 1000;
/** Words that more heads have are looked up in pairs. */
const COMMON_FROM = 600;
const PER_TITLE_WORD = 0.01;
const MAX_JOINS = 4;

/** The rowids with the greatest sums of weights, and those sums. One pass through all the lists at once. */
function heaviest(
  lists: Postings[],
  count: number,
  handicap: (rowid: number) => number,
): Map<number, number> {
  const places = lists.map(() => 0);
  const best: { rowid: number; weight: number }[] = [];
  for (let rowid = 0; rowid < Infinity;) {
    let weight = 0;
    let next = Infinity;
    for (let at = 0; at < lists.length; at++) {
      const { rowids } = lists[at]!;
      if (rowids[places[at]!] === rowid) {
        weight += lists[at]!.weight;
        places[at]!++;
      }
      if (places[at]! < rowids.length && rowids[places[at]!]! < next) next = rowids[places[at]!]!;
    }
    weight -= handicap(rowid);
    if (rowid > 0 && (best.length < count || weight > best[count - 1]!.weight)) {
      best.splice(best.findLastIndex((other) => other.weight >= weight) + 1, 0, { rowid, weight });
      best.length = Math.min(best.length, count);
    }
    rowid = next;
  }
  return new Map(best.map(({ rowid, weight }) => [rowid, weight]));
}

/** A run without spaces may hold a title, an author and a particle, so it is looked up by pairs of characters. */
function piecesOf(term: SearchTerm): SearchTerm[] {
  if (term.tokens.length <= 2) return [term];
  const step = Math.ceil((term.tokens.length - 1) / HEAD.lists);
  return term.tokens.flatMap((_, at) =>
    at % step === 0 && at + 1 < term.tokens.length ? { ...term, tokens: term.tokens.slice(at, at + 2) } : [],
  );
}

/** The books whose title, authors and series have the most of a search, though not all of it. */
export function nearestHeads(books: Candidates, terms: SearchTerms, matcher: WordMatcher): Candidate[] {
  const weightOf = ({ words }: SearchTerm): number => matcher.weights[placeOf(words)] ?? 0;
  const list = (own: Term[], weight: number, limit = HEAD.rowids): Postings => ({
    rowids: books.rowids('head', [...terms.exact, ...own], limit),
    weight,
  });
  const heads = ({ tokens }: Term): number => (tokens.length > 1 ? 0 : terms.vocabulary.heads(tokens[0]!));
  const pieces = terms.telling
    .flatMap(piecesOf)
    .map((term) => ({ ...term, prefix: term.prefix && heads(term) === 0 }))
    .sort((a, b) => weightOf(b) - weightOf(a))
    .slice(0, HEAD.lists);
  const rare = pieces.filter((term) => heads(term) < COMMON_FROM);
  const common = pieces.filter((term) => heads(term) >= COMMON_FROM).sort((a, b) => a.start - b.start);

  const lists = rare.map((term) => list([term], weightOf(term)));
  if (common.length === 1 || (common.length === 2 && rare.length === 0))
    lists.push(...common.map((term) => list([term], weightOf(term))));
  for (const [at, second] of common.slice(1, 4).entries()) {
    lists.push(
      list([common[at]!, second], (weightOf(common[at]!) + weightOf(second)) * 0.75, HEAD.rowids / 4),
    );
  }

  // `moon raker` for Moonraker, and a space typed inside a word.
  const { words } = matcher;
  for (let at = 1; at < words.length && words.length <= MAX_JOINS + 1; at++) {
    if (words[at]!.term === words[at - 1]!.term || words[at]!.role === 'chat') continue;
    const joined = { ...words[at]!.term, tokens: [words[at - 1]!.token + words[at]!.token], prefix: false };
    const postings = list([joined], 2, HEAD.candidates);
    if (postings.rowids.length === 0) continue;
    matcher.accept(joined.tokens[0]!, 3 << (at - 1), 'guess');
    lists.push(postings);
  }
  const weights = heaviest(lists, HEAD.candidates, (key) => titleLength(key) * PER_TITLE_WORD);
  // Of two or three words, the commoner may be the right one: `julio verne`.
  const ofEach = lists.length <= 3 ? lists.flatMap(({ rowids }) => rowids.slice(0, HEAD.ofEachWord)) : [];
  return books.withRowids([...new Set([...weights.keys(), ...ofEach])]);
}

/** The books whose whole record has the most of a search's rarer words, and how many books have each word. */
export function nearestBodies(
  books: Candidates,
  exact: Term[],
  telling: SearchTerm[],
): { found: Candidate[]; counts: Map<Term, number> } {
  const lists: Postings[] = [];
  const counts = new Map<Term, number>();
  let budget = BODY.rowids;
  for (const term of telling.flatMap(piecesOf).slice(0, HEAD.lists)) {
    if (booksWith(books.catalog, term) > budget && lists.length > 0) continue;
    const rowids = books.rowids('body', [...exact, term], budget);
    if (rowids.length < budget) counts.set(term, rowids.length);
    lists.push({ rowids, weight: Math.log(1 + books.catalog.bookCount() / (rowids.length + 1)) });
    budget -= rowids.length;
  }
  const weights = heaviest(lists, BODY.shortlist, () => 0);
  const worth = ({ num, fame }: Candidate): number => weights.get(num)! + FAME_IN_PLOT * fame;
  const found = books.withRowids([...weights.keys()]).sort((a, b) => worth(b) - worth(a));
  return { found: found.slice(0, BODY.candidates), counts };
}
