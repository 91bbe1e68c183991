import { BOOK_NUMBERS } from '../store/prepared-sql';
import type { Snapshot } from '../store/snapshot';
import { BREAK, ownWords } from '../text/head-words';
import { facetOf } from '../text/facets';
import { bodyText, type Candidate } from './candidates';
import { occurrences } from './occurrences';
import type { Field, Term } from './parse-query';

export const EXACT_TITLE = 900;
const EXACT_AUTHOR = 1000;
const TITLE_BUT_FOR_ARTICLE = 700;
const EXACT_SERIES = 500;
const TITLE_START = 100;

const WEIGHTS = { title: 3, authors: 2.6, series: 2, tags: 1.2, synopsis: 1 };
const USUAL_TITLE_WORDS = 6;
const USUAL_SYNOPSIS_LENGTH = 700;
const UNFINISHED_WORD = 0.6;
const WIDE_PUNCTUATION = /[、。〈-】〔〕―・（）！？：]/;
const ARTICLE = /^(?:the|an?|el|l[aeo]s?|l|il|un[ae]?|der|die|das|os?|de|het) /;

/** BM25's saturation of a term's count, in a field of this length relative to the usual. */
function saturation(count: number, relativeLength: number): number {
  return (count * 2.2) / (count + 1.2 * (0.25 + 0.75 * relativeLength));
}

/** 1 for the whole term, less for a word that it only begins, 0 if it is not there. */
function presence(text: string, term: Term, field: Field): number {
  if ((term.field ?? field) !== field || !text.includes(term.tokens[0]!)) return 0;
  if (occurrences(text, term.tokens).length > 0) return 1;
  return term.prefix && occurrences(text, term.tokens, true).length > 0 ? UNFINISHED_WORD : 0;
}

function headStrength([, , key, title, authors, series]: Candidate, term: Term): number {
  const titleWords = Math.floor(key / BOOK_NUMBERS / 16);
  return Math.max(
    presence(title, term, 'title') * WEIGHTS.title * saturation(1, titleWords / USUAL_TITLE_WORDS),
    presence(authors, term, 'authors') * WEIGHTS.authors,
    presence(series, term, 'series') * WEIGHTS.series,
  );
}

export function inHead(candidate: Candidate, term: Term): boolean {
  return headStrength(candidate, term) > 0;
}

/** The head's MATCH, in JavaScript. */
export function matchesHead(catalog: Snapshot, candidate: Candidate, terms: Term[]): boolean {
  const hasTag = ({ tokens }: Term): boolean =>
    catalog.value(
      'SELECT instr(facets, ?) FROM heads WHERE num = ?',
      facetOf('tag', tokens.join(' ')),
      candidate[0],
    ) !== 0;
  return terms.every((term) => (term.field === 'tags' ? hasTag(term) : inHead(candidate, term)));
}

/** Whether the first name in `words` is `letters`, spaces aside: `enders game` is `ender s game`. */
function spells(words: string, letters: string): boolean {
  return words[0] === letters[0] && ownWords(words).replaceAll(' ', '') === letters;
}

/** Scores candidates for one query: BM25 with field weights, under a few kinds of match that always lead. */
export class Scorer {
  /** The query's words, as a title or a name that it spelled out would be stored. */
  readonly words: string;
  private readonly letters: string;
  private readonly sortedTokens: string;
  private readonly rarities: number[];
  private readonly fields: Set<Field | null>;

  constructor(
    private readonly catalog: Snapshot,
    private readonly terms: Term[],
  ) {
    const named = terms.filter(({ field }) => field !== 'tags');
    const tokens = named.flatMap((term) => term.tokens);
    this.words = tokens.join(' ');
    this.letters = tokens.join('');
    this.sortedTokens = tokens.toSorted().join(' ');
    this.fields = new Set(named.map(({ field }) => field));
    const total = catalog.bookCount();
    this.rarities = terms.map((term) => {
      const books = Math.min(...term.tokens.map((token) => catalog.frequency(token)));
      return Math.log(2 + total / Math.max(books, 50));
    });
  }

  /** Whether the whole query could be this one field. */
  mayBe(field: Field): boolean {
    return this.words !== '' && [...this.fields].every((named) => named === null || named === field);
  }

  head(candidate: Candidate): number {
    const [, , , title, authors, series] = candidate;
    if (this.mayBe('authors') && this.namesAnAuthor(authors)) return EXACT_AUTHOR;
    const mayBeTitle = this.mayBe('title');
    if (mayBeTitle && spells(title, this.letters)) return EXACT_TITLE;
    if (mayBeTitle && spells(title.replace(ARTICLE, ''), this.letters)) return TITLE_BUT_FOR_ARTICLE;
    if (this.mayBe('series') && spells(series, this.letters)) return EXACT_SERIES;
    const start = mayBeTitle && title.startsWith(this.words) ? TITLE_START : 0;
    const together = this.terms.length > 1 && title.includes(this.words) ? 1.3 : 1;
    return start + together * this.weighted((term) => headStrength(candidate, term));
  }

  body(candidate: Candidate): number {
    const { tags, synopsis } = bodyText(this.catalog, candidate[0]);
    const length = synopsis.length / USUAL_SYNOPSIS_LENGTH;
    return this.weighted((term) => {
      const inSynopsis = WEIGHTS.synopsis * saturation(occurrences(synopsis, term.tokens).length, length);
      return (
        inSynopsis + Math.max(headStrength(candidate, term) / 3, presence(tags, term, 'tags') * WEIGHTS.tags)
      );
    });
  }

  /** The mean over the terms, rare ones counting for more. */
  private weighted(strength: (term: Term) => number): number {
    let sum = 0;
    let weights = 0;
    this.terms.forEach((term, index) => {
      sum += this.rarities[index]! * strength(term);
      weights += this.rarities[index]!;
    });
    return sum / weights;
  }

  private namesAnAuthor(authors: string): boolean {
    if (!authors.includes(this.words.slice(this.words.lastIndexOf(' ') + 1))) return false;
    return authors
      .split(BREAK)
      .some(
        (author) =>
          spells(author, this.letters) ||
          (author.length === this.words.length && author.split(' ').sort().join(' ') === this.sortedTokens),
      );
  }
}

/** Without spaces, brackets and dashes tell titles apart: a title that has them as they were typed leads. */
export function punctuationBonus(catalog: Snapshot, [num]: Candidate, typed: string): number {
  if (!WIDE_PUNCTUATION.test(typed)) return 0;
  return catalog.value("SELECT instr(summary ->> 'title', ?) FROM contents WHERE num = ?", typed, num)
    ? EXACT_AUTHOR
    : 0;
}

/** Best first. Ties go to the better rated book, then to the one delivered more often. */
export function ranked(
  window: Candidate[],
  score: (candidate: Candidate) => number,
  deliveries: (id: string) => number,
): Candidate[] {
  const dislike = ([, , key]: Candidate): number => Math.floor(key / BOOK_NUMBERS) % 16;
  return window
    .map((candidate) => ({
      candidate,
      score: score(candidate),
      dislike: dislike(candidate),
      sent: deliveries(candidate[1]),
    }))
    .sort(
      (a, b) =>
        b.score - a.score || a.dislike - b.dislike || b.sent - a.sent || a.candidate[2] - b.candidate[2],
    )
    .map(({ candidate }) => candidate);
}
