import { FOLDED_NOBODY } from '../text/author-names';
import { ownWords } from '../text/head-words';
import { type AuthorsFit, fitAuthors } from './authors-fit';
import type { Candidate } from './candidates';
import { lexicon } from './language/lexicon';
import type { Field } from './parse-query';
import type { Question } from './question';
import { add, allOf, type Found, type WordMatcher, type WordSet } from './word-matcher';

/** What the search calls a book by. `start` is the beginning of its title, and `volume` its series and number. */
export type Reading = 'title' | 'start' | 'volume' | 'series' | 'author';

/** How a book's title, authors and series fit a search. */
export interface Fit extends Found {
  book: Candidate;
  score: number;
  /** From 0 to 1: how much of the search the book explains. */
  explained: number;
  /** From 0 to about 1: how fully the search names the book, by the best of its readings. */
  named: number;
  reading: Reading;
  /** From 0 to 1: how many of the words follow one another as they were typed. */
  inOrder: number;
  /** The search spells out the whole title, or begins it. */
  spelled: 'whole' | 'start' | null;
  /** The words that stand for the main title, and how much of it they name. */
  titleWords: WordSet;
  mainTitle: number;
  /** The book has a subtitle, and the search has none of it. */
  hasOtherSubtitle: boolean;
  /** The place among the book's authors of one whose surname the search has, or -1. */
  author: number;
  /** The search is that author's name, or the name of the book's series, and nothing else. */
  namesAuthor: boolean;
  namesSeries: boolean;
  /** The words that the book has in its text, as it does not have its number in a series. */
  inText: WordSet;
  /** The search names the series, and another volume of it. */
  otherVolume: boolean;
}

/** What `named` is for each reading, when it is complete. A whole main title is 1. */
const NAMED = {
  subtitle: 0.75,
  startAtArticle: 0.78,
  start: 0.87,
  series: 1,
  volume: 1.2,
  middleName: 0.75,
  nameInPhrase: 0.75,
  surname: 1,
  fullName: 1.7,
};
/** A surname outweighs the same word as a title as far as its bearer is known. */
const SURNAME_BY_FAME = 0.6 / 1000;
const MISSPELLED_NAME = 0.6;
const OTHER_SPELLING = 0.97;
/** A series is listed from its beginning. */
const LATER_VOLUME = { each: 0.02, upTo: 10 };
const BONUS = { wholeTitle: 0.25, author: 0.3, laterAuthor: 0.2, inOrder: 0.25, sameShape: 0.2 };
/** A set of several volumes has the number of its first. */
const OMNIBUS =
  /\b(?:trilog(?:y|ia|ie)|collection|omnibus|box(?:ed)? ?set|treasury|integrale|gesamtausgabe)\b/;

/** Judges books by how much of the search each explains, and how much of each the search names. */
export class HeadFitter {
  /** The words that say what is asked for. */
  readonly telling: WordSet;
  private readonly all: WordSet;
  private readonly numbers: WordSet;
  /** The typed words, as a title that they spelled out would be stored. */
  readonly phrase: string;
  private readonly letters: string;
  private readonly labels: WordSet;
  private readonly chats: boolean;
  /** A leading article and a minor last word. `The Black M` is a title being typed, and not Holly Black. */
  private readonly titleEdges: WordSet;
  /** The field that every word was typed for, if there is one. */
  private readonly onlyField: Field | null;
  /** One author comes up many times. */
  private readonly authors = new Map<string, AuthorsFit>();

  constructor(
    question: Question,
    private readonly matcher: WordMatcher,
  ) {
    this.all = matcher.where(() => true);
    this.numbers = matcher.where(({ role }) => role === 'number');
    this.telling =
      matcher.where(({ role, aside }) => (role === 'telling' || role === 'number') && aside !== 'filler') ||
      this.all;
    this.phrase = question.words.map(({ token }) => token).join(' ');
    this.letters = this.phrase.replaceAll(' ', '');
    this.labels = matcher.where(({ role, token }) => role === 'minor' && lexicon().volumeWords.has(token));
    this.titleEdges = matcher.where(
      ({ role, token }, at) =>
        role === 'minor' && (at === 0 ? lexicon().articles.has(token) : at === matcher.words.length - 1),
    );
    this.chats = question.words.some(({ role }) => role === 'chat');
    const field = question.words[0]?.term.field ?? null;
    this.onlyField = question.words.every(({ term }) => term.field === field) ? field : null;
  }

  /** Call it when the matcher has accepted new forms. */
  forget(): void {
    this.authors.clear();
  }

  fit(book: Candidate): Fit {
    const { matcher, telling } = this;
    const title = matcher.align(book.title);
    const mainEnd = book.mainWords || title.tokens.length;
    // `hobbit` is all of The Hobbit.
    const lacksArticle = mainEnd > 1 && !title.credits[0] && lexicon().articles.has(title.tokens[0]!);
    const mainTitle = matcher.shareOfTokens(title, lacksArticle ? 1 : 0, mainEnd);
    let titleWords = 0;
    for (let at = 0; at < mainEnd; at++) titleWords |= title.words[at]!;
    const { typed, begun, inflected, guess } = title;
    const spelled = this.spelling(book.title);
    // One literal gives every fit the same shape, which V8 needs to be quick.
    const fit: Fit = {
      typed,
      begun,
      inflected,
      guess,
      book,
      spelled,
      titleWords,
      mainTitle,
      score: 0,
      explained: 0,
      named: 0,
      reading: 'title',
      inOrder: 0,
      author: -1,
      namesAuthor: false,
      namesSeries: false,
      inText: 0,
      otherVolume: false,
      hasOtherSubtitle: false,
    };
    const read = (reading: Reading, field: Field, named: number): void => {
      if (named <= fit.named || (this.onlyField ?? field) !== field) return;
      fit.named = named;
      fit.reading = reading;
    };
    const subtitle =
      mainEnd < title.tokens.length ? matcher.shareOfTokens(title, mainEnd, title.tokens.length) : mainTitle;
    fit.hasOtherSubtitle = subtitle < 0.2;
    read(
      'title',
      'title',
      Math.max(0.94 * mainTitle + 0.06 * subtitle, NAMED.subtitle * subtitle + 0.2 * mainTitle),
    );
    if (fit.spelled) {
      fit.typed |= this.all & ~fit.guess;
      read(
        fit.spelled === 'whole' ? 'title' : 'start',
        'title',
        fit.spelled === 'whole'
          ? 1
          : (matcher.isArticleAndWord && !begun ? NAMED.startAtArticle : NAMED.start) + 0.1 * mainTitle,
      );
    }

    let authors = this.authors.get(book.authors);
    if (!authors) this.authors.set(book.authors, (authors = fitAuthors(matcher, book.authors)));
    add(fit, authors, -1);
    fit.namesAuthor = (authors.surname !== 0 || authors.share > 0.95) && !(telling & ~authors.words);
    if (fit.namesAuthor || authors.surname & telling & ~titleWords) fit.author = authors.at;
    // A lone word is mostly a surname, judged by fame. `Various` is a whole name, and has no fame.
    const isFullName = authors.share > 0.95 && (matcher.words.length > 1 || FOLDED_NOBODY.has(this.phrase));
    const asName = isFullName
      ? NAMED.fullName
      : (authors.isMiddle ? NAMED.middleName : NAMED.surname) +
        SURNAME_BY_FAME * book.fame +
        0.1 * authors.share;
    const beginsTitle = this.titleEdges & ~allOf(authors) || this.phrase.length === 1;
    const asAuthor = beginsTitle ? NAMED.nameInPhrase : asName;
    if (fit.namesAuthor) read('author', 'authors', (authors.isMisspelled ? MISSPELLED_NAME : 1) * asAuthor);

    const series = book.series ? matcher.align(book.series) : null;
    if (series) add(fit, series, -1);
    fit.inText = allOf(fit);
    if (series && allOf(series) & telling & ~this.numbers) {
      const share = matcher.shareOfTokens(series, 0, series.tokens.length);
      const numbers = this.numbers & ~series.used;
      const volume = numbers && matcher.where(({ number }) => number === book.seriesIndex) & numbers;
      const isAllSeries = !(telling & ~(allOf(series) | numbers | authors.words));
      if (volume) fit.typed |= volume | this.labels;
      fit.namesSeries =
        share > 0.6 && !(telling & ~(series.typed | series.inflected | series.guess | numbers));
      fit.otherVolume = isAllSeries && numbers !== 0 && !(numbers & allOf(fit));
      const omnibus = isAllSeries && OMNIBUS.test(book.title) ? 0.1 : 0;
      if (volume && isAllSeries) read('volume', 'series', NAMED.volume * (0.5 + 0.5 * share) - omnibus);
      else if (isAllSeries)
        read(
          'series',
          'series',
          NAMED.series * share -
            omnibus -
            LATER_VOLUME.each * Math.min(book.seriesIndex ?? LATER_VOLUME.upTo, LATER_VOLUME.upTo),
        );
    }

    fit.explained = Math.max(
      // Among an author's books, a title that happens to have a word of the small talk is no better.
      matcher.share(fit.reading === 'author' && this.chats ? authors : fit, this.all),
      fit.reading === 'author' && authors.guess && !authors.isMisspelled && !(this.all & ~allOf(fit))
        ? OTHER_SPELLING
        : 0,
    );
    fit.inOrder =
      matcher.pairs > 0 ? Math.min(Math.max(title.inOrder, series?.inOrder ?? 0) / matcher.pairs, 1) : 1;
    fit.score =
      fit.explained * (1 + fit.named) +
      (fit.spelled === 'whole' ? BONUS.wholeTitle : 0) +
      // A title with one wrong word.
      (mainEnd === matcher.words.length &&
      fit.inOrder >= 0.7 &&
      fit.inOrder < 1 &&
      !fit.spelled &&
      fit.explained < 0.8
        ? BONUS.sameShape
        : 0) +
      (fit.author >= 0 && !fit.namesAuthor ? (fit.author === 0 ? BONUS.author : BONUS.laterAuthor) : 0) +
      BONUS.inOrder * (fit.reading === 'author' || fit.spelled ? 1 : fit.inOrder);
    return fit;
  }

  /** Spaces aside: `enders game` spells `ender s game`. */
  private spelling(title: string): Fit['spelled'] {
    if (title[0] !== this.phrase[0] || (this.onlyField ?? 'title') !== 'title') return null;
    const own = ownWords(title);
    if (own.length < 2 * this.letters.length && own.replaceAll(' ', '') === this.letters) return 'whole';
    const isUnfinished = this.matcher.words.at(-1)!.term.prefix;
    return own.startsWith(isUnfinished ? this.phrase : `${this.phrase} `) ? 'start' : null;
  }
}
