import { facetOf } from '../text/facets';
import { matchesHead } from './body-fit';
import { type BodyMatches, BodySearch } from './body-search';
import type { Candidate, Candidates } from './candidates';
import { respelled, spellingsIn } from './guesses';
import type { Fit } from './head-fit';
import { HeadSearch } from './head-search';
import type { Term } from './parse-query';
import type { Question } from './question';
import type { SearchTerm } from './search-terms';
import { placeOf } from './word-matcher';

/** The outcome of a search: its best books in order, and what any other book needs to be listed after them. */
export interface Ranking {
  best: Candidate[];
  terms: Term[];
  /** Whether `best` holds every book that matches `terms` in the head. */
  hasAllHeads: boolean;
  /** The first books that match `terms` in the body. It is worked out only if a page reaches them. */
  inBody: () => Pick<BodyMatches, 'fits' | 'restAfter'>;
  /** Whether `best` were chosen by their synopses, and so may have snippets. */
  bySynopsis: boolean;
  sure: boolean;
  /** The search is the whole title of the first book. */
  isTitle?: boolean;
  correctedQuery?: string;
  /** A book by the author, or of the series, that the search names. */
  named?: Fit;
}

export interface RankingOptions {
  deliveries: (id: string) => number;
  /** Whether a word may be taken for a mistake. It is asked only when no book fits the words as typed. */
  mayGuess: () => boolean;
}

const PRIOR = { fame: 0.4 / 1000, language: 0.12, deliveries: 0.02, mostDeliveries: 0.12 };
/** How many books are shown when none is the one asked for. */
const NEAREST = 10;
/** A book that lacks some of the words is listed if it scores this share of the leader. */
const NEAR_LEADER = 0.7;
/** From this many words on, their being in one record is no accident. */
const MANY_WORDS = 3;
/** A shorter word that some synopsis has is not taken for a mistake. */
const LONG_WORD = 8;
/** A series gets a row if one of so many leading books is of it, and an author if that book nearly leads. */
const LEADING = 5;

const NAMED_AUTHOR = 0.93;

const booksOf = (fits: { book: Candidate }[]): Candidate[] => fits.map(({ book }) => book);

/** Ranks one search. It goes from the cheapest and likeliest lookup to the loosest, and stops when it is sure. */
export class Ranker {
  private readonly head: HeadSearch;
  private readonly body: BodySearch;

  constructor(
    private readonly books: Candidates,
    private readonly question: Question,
    private readonly options: RankingOptions,
  ) {
    const prior = (book: Candidate): number => this.prior(book);
    this.head = new HeadSearch(books, question, prior);
    this.body = new BodySearch(books, question, this.head.terms, prior);
  }

  rank(): Ranking {
    const { head, question } = this;
    const { telling } = head.terms;
    // A subject that is asked for in so many words yields only to a title made of those words.
    if (question.subject === 'asked') head.findEveryWord();
    else head.findAsTyped();
    const tagged = this.mayBeSubject() && this.bySubject();
    if (tagged) return tagged;
    if (question.subject === 'asked' && !head.leader?.spelled) {
      head.terms.addOtherForms();
      head.findAsTyped();
      return this.byDescription();
    }
    if (head.leader && (head.isSettled || telling.length < 2)) return this.byHead(head.leader);

    const guesses = this.options.mayGuess();
    if (question.readsAsTitle || question.words.some(({ role, aside }) => role === 'number' || aside))
      head.findByCore(guesses);
    if (!head.isSettled) head.findInOtherForms();
    const { leader } = head;
    if (leader && (head.isSettled || this.isGood(leader))) return this.byHead(leader);
    if (head.fits[0]?.otherVolume && !leader) return this.nearest();
    // Plain words that one record has are a description, and no mistake, if they are several or one short one.
    const isPlain =
      telling.length < 2
        ? (telling[0]?.tokens.join('').length ?? 0) < LONG_WORD
        : telling.length >= MANY_WORDS && !question.readsAsTitle;
    const described = isPlain && this.body.described();
    if (described && described.fits.length > 0) return this.byBody(described);

    if (guesses) head.findRespelled('unknown');
    if (!head.isSettled) head.findNearest(guesses);
    if (guesses) head.findRespelled('any');
    return head.leader && head.leader.named >= 0.7
      ? this.byHead(head.leader)
      : this.byDescription(described || undefined);
  }

  /** Every word is there, and either as it was typed or as most of a title. */
  private isGood(fit: Fit): boolean {
    const isAsTyped = !((fit.inflected | fit.guess) & ~(fit.typed | fit.begun));
    return (
      fit.explained >= 0.8 &&
      (isAsTyped || fit.named >= 0.5 || this.head.terms.telling.length < MANY_WORDS) &&
      !this.head.lacksUnknownWord(fit)
    );
  }

  private prior(book: Candidate): number {
    const deliveries = PRIOR.deliveries * Math.log2(1 + this.options.deliveries(book.id));
    return (
      PRIOR.fame * book.fame +
      (book.preferred ? PRIOR.language : 0) +
      Math.min(deliveries, PRIOR.mostDeliveries)
    );
  }

  /** A tag's bare name asks for its books, unless it is a book's or an author's too. */
  private mayBeSubject(): boolean {
    const { question, head } = this;
    if (question.subject || head.isSettled) return question.subject !== null;
    return (
      head.terms.exact.length === 0 && this.books.catalog.named(facetOf('tag', question.wanted)) !== undefined
    );
  }

  /** The leader says which of the words matter, and how they are spelled. */
  private byHead(leader: Fit): Ranking {
    const { head, question } = this;
    const spellings = spellingsIn(leader, head.matcher);
    const kept = head.terms.telling.flatMap((term): SearchTerm[] => {
      const spelling = spellings.get(placeOf(term.words));
      if (spelling === '' || term.words & ~leader.inText) return [];
      return [spelling ? { ...term, forms: [spelling] } : term];
    });
    const terms = head.spelledOut ?? head.terms.required(kept.length > 0 ? kept : undefined);
    const isListed = (fit: Fit): boolean =>
      fit.score >= NEAR_LEADER * leader.score || matchesHead(this.books, fit.book, terms);
    const fits = [leader, ...head.fits.filter((fit) => fit !== leader && isListed(fit))];
    return {
      best: booksOf(fits),
      terms,
      hasAllHeads: head.hasAll(terms),
      inBody: () => this.body.matches(terms, head.isSettled ? 'none' : 'tags'),
      bySynopsis: false,
      sure: true,
      isTitle: leader.spelled === 'whole',
      correctedQuery: spellings.size > 0 ? respelled(question, head.matcher, spellings) : undefined,
      named: fits
        .slice(0, LEADING)
        .find((fit) => fit.namesSeries || (fit.namesAuthor && fit.score >= NAMED_AUTHOR * leader.score)),
    };
  }

  /** Books with a tag that is the subject. A title that starts with the very words comes before them. */
  private bySubject(): Ranking | null {
    const { head, question } = this;
    const tagged = this.body.tagged();
    const isName = (fit: Fit): boolean => fit.namesSeries || fit.reading === 'author';
    // `Dickens books` are by him, but `London books` may be about the city: the longer shelf decides.
    const meansName =
      question.subject !== 'asked' &&
      head.leader &&
      isName(head.leader) &&
      (head.fits.filter(isName).length >= tagged.length ||
        question.words.some(({ token }) => token === 'by'));
    if (tagged.length === 0 || meansName) return null;
    const terms = head.terms.required();
    return {
      best: [...booksOf(head.fits.filter(({ spelled }) => spelled)), ...tagged],
      terms,
      hasAllHeads: false,
      inBody: () => this.body.matches(terms, 'tags'),
      bySynopsis: false,
      sure: true,
    };
  }

  /** No title, author or series fits well, so tags and synopses decide. */
  private byDescription(matches = this.body.described()): Ranking {
    const { head, question } = this;
    if (head.leader && question.subject !== 'asked' && !matches.fits.some(({ sure }) => sure))
      return this.byHead(head.leader);
    if (matches.fits.length > 0) return this.byBody(matches);
    const mended = this.options.mayGuess() && this.body.respelled();
    if (!mended) return this.nearest();
    return {
      ...this.byBody(mended.matches),
      correctedQuery: respelled(question, head.matcher, mended.spellings),
    };
  }

  private byBody({ terms, fits, restAfter }: BodyMatches): Ranking {
    const { head, books, question } = this;
    // `The Old Man and the Ocean`: a title with one word wrong, which its synopsis has.
    const misremembered = head.fits
      .slice(0, terms.length >= MANY_WORDS ? LEADING : 0)
      .filter(
        ({ book, mainTitle, inOrder }) => mainTitle >= 0.5 && inOrder >= 0.7 && books.isInBody(book, terms),
      );
    const sure = misremembered.length > 0 || fits.some((fit) => fit.sure);
    const inHead = head.fits.filter(({ book }) => matchesHead(books, book, terms));
    const titles = question.subject ? inHead.filter((fit) => fit.titleWords) : [];
    const nearest = sure ? misremembered : head.fits.slice(0, NEAREST / 2);
    return {
      best: booksOf([...titles, ...nearest, ...fits, ...inHead]),
      terms,
      hasAllHeads: head.hasAll(terms),
      inBody: () => ({ fits: [], restAfter }),
      bySynopsis: true,
      sure,
    };
  }

  /** No book has all the words. A title is answered with titles, and a description with synopses. */
  private nearest(): Ranking {
    const { head, question } = this;
    const heads = head.fits.slice(0, NEAREST);
    const isSentence =
      head.terms.telling.length > MANY_WORDS &&
      !question.words.some((word, at) => at > 0 && word.capitalized);
    const describes =
      !heads[0]?.otherVolume && (question.subject !== null || !question.readsAsTitle || isSentence);
    const bodies = describes ? this.body.nearest().slice(0, NEAREST) : [];
    const isShort = head.terms.telling.length <= MANY_WORDS;
    const isNearTitle = (fit: Fit): boolean =>
      !question.subject && (fit.explained >= 0.5 ? fit.named >= 0.5 : isShort && fit.named >= 0.9);
    const terms = head.terms.required(head.terms.withoutGuesses());
    return {
      best: booksOf([...heads.filter(isNearTitle), ...bodies, ...heads]),
      terms,
      hasAllHeads: false,
      inBody: () =>
        heads[0]?.otherVolume ? this.body.matches(terms, 'none') : { fits: [], restAfter: null },
      bySynopsis: describes,
      sure: bodies[0]?.sure ?? false,
    };
  }
}
