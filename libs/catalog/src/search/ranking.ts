import { type BodyFit, BodyFitter, type BodyReading, matchesHead } from './body-fit';
import type { Candidate, Candidates } from './candidates';
import { guessFromVocabulary, respelled, spellingsIn } from './guesses';
import type { Fit } from './head-fit';
import { HeadSearch } from './head-search';
import { occurrences } from './occurrences';
import type { Term } from './parse-query';
import { nearestBodies } from './partial-matches';
import type { Question } from './question';
import { plain, type SearchTerm } from './search-terms';
import { placeOf } from './word-matcher';

/** The outcome of a search: its best books in order, and what any other book needs to be listed after them. */
export interface Ranking {
  best: Candidate[];
  terms: Term[];
  /** Whether `best` holds every book that matches `terms` in the head. */
  hasAllHeads: boolean;
  /** The first books that match `terms` in the body, in order. It is worked out only if a page reaches them. */
  bestInBody: () => Candidate[];
  /** Whether `bestInBody` gave every one. */
  hasAllBodies: () => boolean;
  sure: boolean;
  /** The search is the whole title of the first book. */
  isTitle?: boolean;
  /** Books that are listed for their titles, though they lack some of the words. They need no snippet. */
  nearTitles?: Set<number>;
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
const WINDOW = { body: 50, unread: 24, subject: 24, nearest: 10 };
/** A book that lacks some of the words is listed if it scores this share of the leader. */
const NEAR_LEADER = 0.7;
/** What a prior counts in the body. The plots that people remember are mostly of well-known books. */
const PRIOR_IN_BODY = { none: 1, tags: 0.1, record: 0.02, plot: 0.4 };
/** From this many words on, their being in one record is no accident. */
const MANY_WORDS = 3;
const LONG_WORD = 8;
const LEADING = 5;

const booksOf = (fits: { book: Candidate }[]): Candidate[] => fits.map(({ book }) => book);

/** Ranks one search. The head is tried first, as most searches name a book; then the body; then guesses. */
export class Ranker {
  private readonly head: HeadSearch;

  constructor(
    private readonly books: Candidates,
    private readonly question: Question,
    private readonly options: RankingOptions,
  ) {
    this.head = new HeadSearch(books, question, (book) => this.prior(book));
  }

  rank(): Ranking {
    const { head, question } = this;
    const { telling } = head.terms;
    head.findAsTyped();
    if (question.subject) {
      head.findInOtherForms();
      const tagged = this.bySubject();
      if (tagged) return tagged;
      if (question.subject === 'asked' && !head.leader?.spelled) return this.byDescription();
    }
    if (head.leader && (head.isSettled || telling.length < 2)) return this.byHead(head.leader);
    // A few plain words that one record has are a description, and no mistake.
    if (!head.leader && !question.readsAsTitle && telling.length >= MANY_WORDS) {
      const described = this.inBody(head.terms.required());
      if (described.fits.length > 0) return this.byBody(described);
    }

    const guesses = this.options.mayGuess();
    if (!head.leader) head.findByCore(guesses);
    if (!head.isSettled) head.findInOtherForms();
    if (head.leader && (head.isSettled || head.leader.explained >= 0.8)) return this.byHead(head.leader);
    // A short word that some synopsis has is not taken for a mistake.
    const isPlainWord = telling.length < 2 && (telling[0]?.tokens.join('').length ?? 0) < LONG_WORD;
    if (isPlainWord && !head.leader && this.books.hasAny('body', head.terms.required()))
      return this.byDescription();

    if (guesses) head.findRespelled('unknown');
    if (!head.isSettled) head.findNearest(guesses);
    if (guesses) head.findRespelled('any');
    return head.leader && head.leader.named >= 0.8 ? this.byHead(head.leader) : this.byDescription();
  }

  /** No title, author or series fits well, so tags and synopses decide. */
  private byDescription(): Ranking {
    const { head } = this;
    const leader = this.question.subject === 'asked' ? undefined : head.leader;
    const inBody = this.inBody(head.terms.required(head.terms.withoutGuesses()));
    if (leader && !inBody.fits.some(({ sure }) => sure)) return this.byHead(leader);
    if (inBody.fits.length > 0) return this.byBody(inBody);
    return (this.options.mayGuess() && this.respelledInBody()) || this.nearest();
  }

  private prior(book: Candidate): number {
    const deliveries = Math.min(
      PRIOR.deliveries * Math.log2(1 + this.options.deliveries(book.id)),
      PRIOR.mostDeliveries,
    );
    return PRIOR.fame * book.fame + (book.preferred ? PRIOR.language : 0) + deliveries;
  }

  /** The leader says which of the words matter, and how they are spelled. */
  private byHead(leader: Fit): Ranking {
    const { head, question } = this;
    const spellings = spellingsIn(leader, head.matcher);
    const all = head.terms.telling;
    const kept = all.flatMap((term): SearchTerm[] => {
      const spelling = spellings.get(placeOf(term.words));
      if (spelling === '' || term.words & ~leader.inText) return [];
      return [spelling ? { ...term, forms: [spelling] } : term];
    });
    const terms = head.terms.required(kept.length > 0 ? kept : all);
    const isListed = (fit: Fit): boolean =>
      fit.score >= NEAR_LEADER * leader.score || matchesHead(this.books, fit.book, terms);
    const fits = [leader, ...head.fits.filter((fit) => fit !== leader && isListed(fit))];
    let inBody: BodyMatches | undefined;
    return {
      best: booksOf(fits),
      terms,
      hasAllHeads: head.hasAll(terms),
      bestInBody: () =>
        booksOf((inBody = this.inBody(terms, leader.named < 0.8 || terms.length < 2 ? 'tags' : 'none')).fits),
      hasAllBodies: () => inBody?.isAll ?? false,
      sure: true,
      isTitle: leader.spelled === 'whole',
      nearTitles: new Set(fits.map(({ book }) => book.num)),
      correctedQuery: spellings.size > 0 ? respelled(question, head.matcher, spellings) : undefined,
      named: fits.slice(0, LEADING).find((fit) => fit.namesAuthor || fit.namesSeries),
    };
  }

  /** Books with a tag that is the subject. A title that starts with the very words comes before them. */
  private bySubject(): Ranking | null {
    const { head, books, question } = this;
    const { exact, telling } = head.terms;
    const inTags = (terms: Term[]): Candidate[] =>
      books.bestKnown(
        'body',
        [...exact, ...terms.map((term): Term => ({ ...term, field: 'tags' }))],
        WINDOW.subject,
      );
    const tokens = question.words.filter(({ role }) => role !== 'chat').map(({ token }) => token);
    const tagged =
      telling[0] && tokens.length <= LEADING ? inTags([{ ...telling[0], tokens, forms: undefined }]) : [];
    if (telling[0] && tagged.length < WINDOW.nearest) tagged.push(...inTags(telling));

    const { leader } = head;
    const isName =
      leader && question.subject === 'likely' && (leader.namesSeries || leader.reading === 'author');
    const shelf = head.fits.filter((fit) => fit.namesSeries || fit.reading === 'author').length;
    if (
      tagged.length === 0 ||
      (isName && (shelf >= tagged.length || question.words.some(({ token }) => token === 'by')))
    )
      return null;

    const terms = head.terms.required();
    const fitter = new BodyFitter(books, question, terms);
    const isTitle = (fit: Fit): boolean => fit.spelled !== null;
    const fits = tagged.map((book) => ({
      book,
      score:
        fitter.subjectShare(books.tagsOf(book)) +
        this.prior(book) / 2 +
        (matchesHead(books, book, terms) ? 0.1 : 0),
    }));
    const best = [...head.fits.filter(isTitle), ...fits.sort((a, b) => b.score - a.score)];
    let inBody: BodyMatches | undefined;
    return {
      best: booksOf(best),
      terms,
      hasAllHeads: false,
      bestInBody: () => booksOf((inBody = this.inBody(terms)).fits),
      hasAllBodies: () => inBody?.isAll ?? false,
      sure: true,
      nearTitles: new Set(best.map(({ book }) => book.num)),
    };
  }

  private byBody({ terms, fits, isAll }: BodyMatches): Ranking {
    const { head, books, question } = this;
    // `The Old Man and the Ocean`: a title with one word wrong, which its synopsis has.
    const [near] = head.fits;
    const isMisremembered =
      near &&
      near.mainTitle >= 0.5 &&
      near.inOrder >= 0.6 &&
      terms.length >= MANY_WORDS &&
      books.isInBody(near.book, terms);
    const sure = isMisremembered || fits.some((fit) => fit.sure);
    const inHead = head.fits.filter(({ book }) => matchesHead(books, book, terms));
    const nearest = head.fits.slice(0, isMisremembered ? 1 : sure ? 0 : WINDOW.nearest / 2);
    const titles = question.subject ? inHead.filter((fit) => fit.spelled || fit.titleWords) : [];
    return {
      best: booksOf([...titles, ...nearest, ...fits, ...inHead]),
      terms,
      hasAllHeads: head.hasAll(terms),
      bestInBody: () => [],
      hasAllBodies: () => isAll,
      sure,
    };
  }

  /** One word that no book has, spelled as in a synopsis or a tag. */
  private respelledInBody(): Ranking | null {
    const { head, books, question } = this;
    const { terms, matcher } = head;
    if (question.readsAsTitle || terms.telling.length > LEADING) return null;
    const unknown = terms.telling.filter((term) => !books.hasAny('body', plain([term])));
    for (const edits of unknown.length === 1 ? ([1, 2] as const) : ([1] as const)) {
      if (!guessFromVocabulary(books.catalog, terms, unknown, { index: 'body', edits })) continue;
      const [first] = this.inBody(terms.required()).fits;
      if (!first) continue;
      const { tags, synopsis } = books.bodyOf(first.book);
      const text = [first.book.title, first.book.authors, first.book.series, tags, synopsis].join(' _ ');
      const spellings = new Map<number, string>();
      for (const term of unknown) {
        term.forms = term.forms?.filter((form) => occurrences(text, form.split(' ')).length > 0).slice(0, 1);
        if (term.forms?.[0]) spellings.set(placeOf(term.words), term.forms[0]);
      }
      return {
        ...this.byBody(this.inBody(terms.required())),
        correctedQuery: respelled(question, matcher, spellings),
      };
    }
    return null;
  }

  /** No book has all the words. A title is answered with titles, and a description with synopses. */
  private nearest(): Ranking {
    const { head, books, question } = this;
    const heads = head.fits.slice(0, WINDOW.nearest);
    const describes =
      question.subject !== null ||
      !question.readsAsTitle ||
      (head.terms.telling.length > LEADING && !question.words.some((word, at) => at > 0 && word.capitalized));
    const telling = head.terms.withoutGuesses();
    const { exact } = head.terms;
    const found =
      describes && (telling.length > 1 || telling[0]?.tokens[2]) ? nearestBodies(books, exact, telling) : [];
    const bodies = this.ranked(found, [...exact, ...telling], 'plot').slice(0, WINDOW.nearest);
    const isNearTitle = (fit: Fit): boolean => !question.subject && fit.explained >= 0.5 && fit.named >= 0.5;
    return {
      best: booksOf([...heads.filter(isNearTitle), ...bodies, ...heads]),
      terms: head.terms.required(telling),
      hasAllHeads: false,
      bestInBody: () => [],
      hasAllBodies: () => true,
      nearTitles: new Set(describes ? [] : heads.map(({ book }) => book.num)),
      sure: bodies[0]?.sure ?? false,
    };
  }

  /** The first books that have every term somewhere, with those that have them as typed before the rest. */
  private inBody(terms: Term[], reading: BodyReading = 'record'): BodyMatches {
    const limit = WINDOW[reading === 'record' ? 'body' : 'unread'];
    const found = this.books.first('body', terms, limit);
    const isAll = found.length < limit;
    const asTyped =
      !isAll && reading === 'record' && terms.some(({ forms }) => forms)
        ? this.books.first('body', plain(terms), limit)
        : [];
    const window = new Map([...asTyped, ...found].map((book) => [book.num, book]));
    return { terms, isAll, fits: this.ranked([...window.values()].slice(0, limit), terms, reading) };
  }

  private ranked(books: Candidate[], terms: Term[], reading: BodyReading): BodyFit[] {
    if (books.length === 0) return [];
    const fitter = new BodyFitter(this.books, this.question, terms);
    const fits = books.map((book) => fitter.fit(book, reading));
    for (const fit of fits) fit.score += PRIOR_IN_BODY[reading] * this.prior(fit.book);
    return fits.sort((a, b) => b.score - a.score || a.book.num - b.book.num);
  }
}

interface BodyMatches {
  terms: Term[];
  fits: BodyFit[];
  /** No other book has the terms. */
  isAll: boolean;
}
