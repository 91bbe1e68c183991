import { type BodyFit, BodyFitter, type BodyReading, matchesHead } from './body-fit';
import type { Candidate, Candidates } from './candidates';
import { guessFromVocabulary } from './guesses';
import { occurrences } from './occurrences';
import type { Term } from './parse-query';
import { nearestBodies } from './partial-matches';
import type { Question } from './question';
import { plain, type SearchTerms } from './search-terms';
import { placeOf } from './word-matcher';

/** The first books that have some terms anywhere in their records, best first. */
export interface BodyMatches {
  terms: Term[];
  fits: BodyFit[];
  /** The number after which the other books with the terms come; null if there are none. */
  restAfter: number | null;
}

const WINDOW = { read: 50, unread: 20, subject: 22, fewTagged: 10 };
/** What a book's prior counts. */
const PRIOR = { none: 1, tags: 0.1, record: 0.02, plot: 1.2, subject: 0.5 };
const SUBJECT_IN_TITLE = 0.1;
/** A subject, or a search whose spelling is worth mending here, has no more words. */
const FEW_WORDS = 5;

/** Searches tags and synopses. */
export class BodySearch {
  constructor(
    private readonly books: Candidates,
    private readonly question: Question,
    private readonly searchTerms: SearchTerms,
    private readonly prior: (book: Candidate) => number,
  ) {}

  matches(terms: Term[], reading: BodyReading = 'record'): BodyMatches {
    const limit = reading === 'record' ? WINDOW.read : WINDOW.unread;
    const found = this.books.first('body', terms, limit);
    return { terms, restAfter: found[limit - 1]?.num ?? null, fits: this.ranked(found, terms, reading) };
  }

  /** The books that have every word as it was typed or, if none has, in some inflection. */
  described(): BodyMatches {
    const { searchTerms } = this;
    const terms = searchTerms.required(searchTerms.withoutGuesses());
    const asTyped = this.matches(plain(terms));
    const hasForms = terms.some(({ forms }) => forms?.length);
    if (!hasForms || (asTyped.fits.length > 0 && terms.length > 2)) return asTyped;
    // A word or two are a subject, which other books may have in another form. They come after.
    return asTyped.fits.length > 0 ? { terms, fits: asTyped.fits, restAfter: 0 } : this.matches(terms);
  }

  /** The best known books with a tag that has the words, those whose tag is nothing else first. */
  tagged(): Candidate[] {
    const { books, question } = this;
    const { exact, telling } = this.searchTerms;
    const tokens = question.words.filter(({ role }) => role !== 'chat').map(({ token }) => token);
    if (!telling[0] || tokens.length > FEW_WORDS) return [];
    const inTags = (terms: Term[]): Candidate[] =>
      books.bestKnown(
        'body',
        [...exact, ...terms.map((term): Term => ({ ...term, field: 'tags' }))],
        WINDOW.subject,
      );
    const tagged = inTags([{ ...telling[0], tokens, forms: undefined }]);
    if (tagged.length < WINDOW.fewTagged) {
      this.searchTerms.addOtherForms();
      tagged.push(...inTags(this.searchTerms.withoutGuesses()));
    }
    const terms = this.searchTerms.required();
    const fitter = new BodyFitter(books, question, terms);
    const scoreOf = (book: Candidate): number =>
      fitter.subjectShare(books.tagsOf(book)) +
      PRIOR.subject * this.prior(book) +
      (matchesHead(books, book, terms) ? SUBJECT_IN_TITLE : 0);
    return tagged
      .map((book) => ({ book, score: scoreOf(book) }))
      .sort((a, b) => b.score - a.score)
      .map(({ book }) => book);
  }

  /** The books that have the most of a remembered plot. */
  nearest(): BodyFit[] {
    const { exact } = this.searchTerms;
    const telling = this.searchTerms.withoutGuesses();
    if (telling.flatMap(({ tokens }) => tokens).length < 2) return [];
    // Translations have much the same synopsis.
    const { found, counts } = nearestBodies(this.books.preferringSomeLanguage(), exact, telling);
    return this.ranked(found, [...exact, ...telling], 'plot', counts);
  }

  /** Takes the words that no book has for those of a synopsis or a tag. The map is by their place in the search. */
  respelled(): { matches: BodyMatches; spellings: Map<number, string> } | null {
    const { books, searchTerms } = this;
    if (this.question.readsAsTitle || searchTerms.telling.length > FEW_WORDS) return null;
    const unknown = searchTerms.telling.filter((term) => !books.hasAny('body', plain([term])));
    if (unknown.length === 0) return null;
    for (const edits of unknown.length === 1 && !this.question.subject ? ([1, 2] as const) : ([1] as const)) {
      guessFromVocabulary(books.catalog, searchTerms, unknown, { index: 'body', edits });
      const book = this.matches(searchTerms.required()).fits[0]?.book;
      if (!book) continue;
      const { tags, synopsis } = books.bodyOf(book);
      const text = [book.title, book.authors, book.series, tags, synopsis].join(' _ ');
      const spellings = new Map<number, string>();
      for (const term of unknown) {
        term.forms = term.forms?.filter((form) => occurrences(text, form.split(' ')).length > 0).slice(0, 1);
        if (term.forms?.[0]) spellings.set(placeOf(term.words), term.forms[0]);
      }
      return { matches: this.matches(searchTerms.required()), spellings };
    }
    return null;
  }

  private ranked(
    books: Candidate[],
    terms: Term[],
    reading: BodyReading,
    counts?: Map<Term, number>,
  ): BodyFit[] {
    if (books.length === 0) return [];
    const fitter = new BodyFitter(this.books, this.question, terms, counts);
    const fits = books.map((book) => fitter.fit(book, reading));
    for (const fit of fits) fit.score += PRIOR[reading] * this.prior(fit.book);
    return fits.sort((a, b) => b.score - a.score || a.book.num - b.book.num);
  }
}
