import { titleLength } from '../store/head-key';
import { facetOf } from '../text/facets';
import { BREAK } from '../text/head-words';
import type { Candidate, Candidates } from './candidates';
import { booksWith } from './match-expression';
import { occurrences } from './occurrences';
import type { Field, Term } from './parse-query';
import type { Question } from './question';

/** How a book's whole record fits a search. */
export interface BodyFit {
  book: Candidate;
  score: number;
  /** The share of the search's weight that the record has. */
  explained: number;
  sure: boolean;
}

/** How much of a record is read: each part makes it several times slower. For a `plot`, little else counts. */
export type BodyReading = 'none' | 'tags' | 'record' | 'plot';

const WEIGHTS = { title: 1, authors: 0.87, series: 0.67, tags: 1.2 };
const PLOT_WEIGHTS = { title: 0.1, authors: 0.2, series: 0.1, tags: 0.5 };
const HEAD_FIELDS = ['title', 'authors', 'series'] as const;
const OTHER_FORM = 0.8;

const USUAL_TITLE_WORDS = 6;
const USUAL_SYNOPSIS_LENGTH = 700;
/** Rarer words are not counted. */
const FEWEST_BOOKS = 50;
/** A plot that is told in other words than the synopsis has is recognised by this much of it. */
const SURE_OF_PLOT = 0.6;

/** BM25's saturation of a term's count, in a field of this length relative to the usual. */
function saturation(count: number, relativeLength: number): number {
  return (count * 2.2) / (count + 1.2 * (0.25 + 0.75 * relativeLength));
}

/** How often a text has a term. Its other forms count for less. */
function count(text: string, { tokens, forms }: Term, unfinished = false): number {
  let sum = text.includes(tokens[0]!) ? occurrences(text, tokens, unfinished).length : 0;
  if (!forms) return sum;
  for (const form of forms)
    if (text.includes(form)) sum += OTHER_FORM * occurrences(text, form.split(' ')).length;
  return sum;
}

function presence(text: string, term: Term, field: Field, unfinished = false): number {
  return (term.field ?? field) === field ? Math.min(count(text, term, unfinished), 1) : 0;
}

export function isInHead(book: Candidate, term: Term): boolean {
  return HEAD_FIELDS.some((field) => presence(book[field], term, field, term.prefix) > 0);
}

/** The head's MATCH, in JavaScript. */
export function matchesHead({ catalog }: Candidates, book: Candidate, terms: Term[]): boolean {
  const hasTag = ({ tokens }: Term): boolean =>
    catalog.value(
      'SELECT instr(facets, ?) FROM heads WHERE num = ?',
      facetOf('tag', tokens.join(' ')),
      book.num,
    ) !== 0;
  return terms.every((term) => (term.field === 'tags' ? hasTag(term) : isInHead(book, term)));
}

/** Judges books by their tags and synopses: BM25, with field weights. */
export class BodyFitter {
  private readonly rarities: number[];
  private readonly phrase: string[] | null;

  constructor(
    private readonly books: Candidates,
    private readonly question: Question,
    private readonly terms: Term[],
    /** How many books have each term, where that is known exactly. */
    counts?: Map<Term, number>,
  ) {
    const { catalog } = books;
    const rarities = terms.map((term) =>
      Math.log(
        2 + catalog.bookCount() / (counts?.get(term) || Math.max(booksWith(catalog, term), FEWEST_BOOKS)),
      ),
    );
    const total = rarities.reduce((sum, rarity) => sum + rarity, 0);
    this.rarities = rarities.map((rarity) => rarity / total);
    const asked = question.words.filter(({ role }) => role !== 'chat');
    this.phrase =
      asked.length > 0 && asked.every(({ role }) => role !== 'minor')
        ? asked.map(({ token }) => token)
        : null;
  }

  fit(book: Candidate, reading: BodyReading = 'record'): BodyFit {
    const { tags, synopsis } =
      reading === 'record' || reading === 'plot'
        ? this.books.bodyOf(book)
        : { tags: reading === 'tags' ? this.books.tagsOf(book) : '', synopsis: '' };
    const shortness = saturation(1, titleLength(book.key) / USUAL_TITLE_WORDS);
    const weights = reading === 'plot' ? PLOT_WEIGHTS : WEIGHTS;
    const length = synopsis.length / USUAL_SYNOPSIS_LENGTH;
    let [score, explained, missing] = [0, 0, 0];
    for (const [at, term] of this.terms.entries()) {
      const strength =
        saturation(count(synopsis, term), reading === 'plot' ? Math.sqrt(length) : length) +
        Math.max(
          presence(book.title, term, 'title') * weights.title * shortness,
          presence(book.authors, term, 'authors') * weights.authors,
          presence(book.series, term, 'series') * weights.series,
          presence(tags, term, 'tags') * weights.tags,
        );
      score += this.rarities[at]! * strength;
      if (strength > 0) explained += this.rarities[at]!;
      else missing++;
    }
    const { subject, readsAsTitle } = this.question;
    const sure =
      (subject === 'asked' && explained >= SURE_OF_PLOT) ||
      (missing === 0 &&
        (subject !== null ||
          !readsAsTitle ||
          this.subjectShare(tags) > 0 ||
          (this.phrase !== null && occurrences(synopsis, this.phrase).length > 0)));
    return { book, score, explained, sure };
  }

  /** How nearly one of a book's tags is the search: 1 if it is just that, and 0 if none has all its words. */
  subjectShare(tags: string): number {
    const letters = this.terms.reduce((sum, { tokens }) => sum + tokens.join(' ').length + 1, -1);
    let best = 0;
    for (const tag of tags.split(BREAK)) {
      const has = (text: string): number =>
        Math.min(...this.terms.map((term) => Math.min(count(text, term), 1)));
      if (has(tag) === 0) continue;
      // A library's heading is a path: `Whales -- Juvenile fiction`.
      const [part = tag] = tag.split(/ -- |\.(?! )/).filter(has);
      best = Math.max(
        best,
        has(tag) * (0.5 + 0.4 * Math.min(letters / part.length, 1) + 0.1 * Math.min(letters / tag.length, 1)),
      );
    }
    return best;
  }
}
