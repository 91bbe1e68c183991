import { ownWords } from '../text/head-words';
import { AUTHOR_BREAK } from './authors-fit';
import { matchesHead } from './body-fit';
import type { Candidate, Candidates } from './candidates';
import { passesEverything } from './filter';
import { guessFromBooks, guessFromVocabulary } from './guesses';
import { type Fit, HeadFitter } from './head-fit';
import type { Term } from './parse-query';
import { nearestHeads } from './partial-matches';
import type { Question } from './question';
import { type SearchTerm, SearchTerms } from './search-terms';
import { Sureness } from './sureness';
import { Vocabulary } from './vocabulary';
import { allOf, WordMatcher } from './word-matcher';

const WINDOW = { telling: 56, core: 24, titleStarts: 20, volumes: 10, author: 24 };
/** Words are guessed at only in a search of so few telling words, or with so few that no book has. */
const MAX_SUSPECTS = 4;
const FEW_WORDS = 3;
const SHORT_WORD = 4;
/** One of the first few books may be the one asked for, behind a better known near miss. */
const JUDGED = 5;
/** Without spaces, brackets and dashes tell titles apart. */
const WIDE_PUNCTUATION = /[、。〈-】〔〕―・（）！？：]/;
const TYPED_PUNCTUATION = 1;

const keyOf = ({ tokens, forms = [], prefix }: Term): string =>
  `${tokens.join(' ')} ${forms.join()} ${prefix}`;

/** Searches titles, authors and series, ever more loosely. */
export class HeadSearch {
  readonly matcher: WordMatcher;
  readonly terms: SearchTerms;
  /** Every book met so far, best first. */
  fits: Fit[] = [];
  /** The best that is taken to be the book asked for. */
  leader: Fit | undefined;
  /** The search's every word, if it begins a title just as it was typed. Then no looser match is listed. */
  spelledOut: Term[] | undefined;
  private readonly vocabulary: Vocabulary;
  private readonly fitter: HeadFitter;
  private readonly sureness: Sureness;
  private readonly met = new Set<number>();
  /** Lookups of which `fits` holds every match. */
  private readonly exhausted: string[][] = [];
  private readonly looked = new Set<string>();
  private unknownTerms: SearchTerm[] | undefined;

  constructor(
    private readonly books: Candidates,
    private readonly question: Question,
    private readonly prior: (book: Candidate) => number,
  ) {
    this.vocabulary = new Vocabulary(books.catalog);
    this.matcher = new WordMatcher(question, this.vocabulary);
    this.terms = new SearchTerms(books.catalog, question, this.matcher, this.vocabulary);
    this.fitter = new HeadFitter(question, this.matcher);
    this.sureness = new Sureness(question, this.matcher, this.fitter.telling);
  }

  /** Whether the leader fits so well that no looser lookup could better it. */
  get isSettled(): boolean {
    const { leader } = this;
    if (!leader) return false;
    if (leader.spelled) return true;
    if (leader.author >= 0) return leader.explained >= 0.75 || leader.mainTitle >= 0.9;
    const hasEveryWord = !(
      this.matcher.where(({ role, aside }) => role !== 'chat' && !aside) & ~allOf(leader)
    );
    return (
      leader.explained >= 0.75 &&
      leader.named >= 0.8 &&
      (hasEveryWord || this.terms.hasOtherForms) &&
      !this.lacksUnknownWord(leader)
    );
  }

  /** A word that no book has may be a typo for one that another book has. */
  lacksUnknownWord(fit: Fit): boolean {
    const lacked = this.terms.telling.filter(({ words }) => words & ~allOf(fit));
    return lacked.length > 0 && lacked.some((term) => this.unknown().includes(term));
  }

  isSure(fit: Fit): boolean {
    return this.sureness.of(fit);
  }

  /** Whether `fits` holds every book that has these terms. */
  hasAll(terms: Term[]): boolean {
    const keys = terms.map(keyOf);
    return this.exhausted.some((lookup) => lookup.every((key) => keys.includes(key)));
  }

  /** The books that have every telling word as it was typed, or a lone word in any form. */
  findAsTyped(): void {
    const { terms, question, matcher } = this;
    const [first, ...others] = question.words;
    const isCommon = (token: string): boolean =>
      token.length < SHORT_WORD || this.vocabulary.heads(token) > WINDOW.telling;
    // A few words with minor ones among them are mostly a title or its beginning, which they narrow down.
    const isPhrase =
      terms.telling.length <= FEW_WORDS &&
      question.words.every(({ role, part }) => role !== 'chat' && part === 0) &&
      question.words.some(({ role }) => role === 'minor');
    const startsExact = isPhrase || (first !== undefined && others.length === 0 && isCommon(first.token));
    if (startsExact) {
      this.findEveryWord();
      const isTheWord = matcher.isArticleAndWord && this.leader?.spelled === 'start' && !this.leader.begun;
      if (this.leader && (!isPhrase || (this.leader.spelled && !isTheWord))) {
        this.spelledOut = terms.asTyped();
        return;
      }
    }
    if (terms.telling.length === 1) terms.addOtherForms();
    const found = this.lookUp(terms.required(), WINDOW.telling);
    this.consider([...found, ...this.volumes()]);
    if (found.length < WINDOW.telling) return;
    if (!startsExact) this.findEveryWord();
    else this.addAuthorsBooks();
  }

  /** The books that have the words which a record is likeliest to have: not a shop's notes, numbers or typos. */
  findByCore(guesses: boolean): void {
    const { terms, matcher } = this;
    const doubtful = matcher.where(({ aside, role }) => aside !== null || role === 'number');
    const core = terms.telling.filter((term) => !(term.words & doubtful) && !this.unknown().includes(term));
    if (core.length > 0 && core.length < terms.telling.length)
      this.considerNear(this.lookUp(terms.required(core), WINDOW.core), guesses);
  }

  findInOtherForms(): void {
    if (!this.terms.addOtherForms()) return;
    this.unknownTerms = undefined;
    this.reconsider(this.lookUp(this.terms.required(), WINDOW.telling));
  }

  /** The books that have the most of the words. */
  findNearest(guesses: boolean): void {
    if (this.terms.telling.length > 1 || this.terms.telling[0]?.tokens[2])
      this.considerNear(nearestHeads(this.books, this.terms, this.matcher), guesses);
  }

  /** The books that have every telling word, if those that no book has, or else any, are misspelled. */
  findRespelled(which: 'unknown' | 'any'): void {
    const { books, terms } = this;
    const unknown = this.unknown();
    if (unknown.length > MAX_SUSPECTS) return;
    const isShort = terms.telling.length <= MAX_SUSPECTS;
    const attempts =
      which === 'unknown'
        ? ([{ suspects: unknown, edits: 1 }] as const)
        : ([
            { suspects: isShort ? terms.telling.filter((term) => !unknown.includes(term)) : [], edits: 1 },
            {
              suspects: isShort && unknown.length < 3 ? unknown : [],
              edits: 2,
              splits: unknown.length === 1,
            },
          ] as const);
    for (const { suspects, ...how } of attempts) {
      if (
        !(which === 'any' ? this.leader : this.isSettled) &&
        guessFromVocabulary(books.catalog, terms, suspects, { index: 'head', ...how })
      )
        this.reconsider(this.lookUp(terms.required(), WINDOW.telling));
    }
  }

  consider(books: Candidate[]): void {
    const { text } = this.question;
    const source = "SELECT instr(summary ->> 'title', ?) FROM contents WHERE num = ?";
    const hasPunctuation = WIDE_PUNCTUATION.test(text);
    for (const book of books) {
      if (this.met.has(book.num)) continue;
      this.met.add(book.num);
      const fit = this.fitter.fit(book);
      // Fame tells between books that a search names, and little between those that it only brushes.
      fit.score += this.prior(book) * Math.min(Math.max(fit.named, 0.5), 1) ** 2;
      if (hasPunctuation && this.books.catalog.value(source, text, book.num)) fit.score += TYPED_PUNCTUATION;
      this.fits.push(fit);
    }
    this.fits.sort((a, b) => b.score - a.score || a.book.key - b.book.key);
    // Behind another volume of the series that was named, a chance match is not the one either.
    const judged = this.fits.slice(0, JUDGED);
    this.leader = judged.find((fit) => this.isSure(fit) && !(judged[0]!.otherVolume && fit.named < 0.5));
  }

  /** The books that have the minor words too. If they are many, those that are likeliest to be meant are added. */
  findEveryWord(): void {
    const { books, fitter } = this;
    const asTyped = this.terms.asTyped();
    const found = this.looked.has(asTyped.map(keyOf).join()) ? null : this.lookUp(asTyped, WINDOW.telling);
    if (found && found.length < WINDOW.telling) return this.consider(found);
    const starting = fitter.phrase ? books.titlesStarting(fitter.phrase, WINDOW.titleStarts) : [];
    this.consider([...(found ?? []), ...starting.filter((book) => matchesHead(books, book, asTyped))]);
    this.addAuthorsBooks();
  }

  /** The matcher has accepted new forms, so books that were met before may fit better. */
  private reconsider(books: Candidate[]): void {
    this.fitter.forget();
    for (const { num } of books) this.met.delete(num);
    this.fits = this.fits.filter(({ book }) => this.met.has(book.num));
    this.consider(books);
    if (books.length >= WINDOW.core) this.addAuthorsBooks();
  }

  /** These books lack some of the words, or have them in a near spelling. */
  private considerNear(books: Candidate[], guesses: boolean): void {
    if (guesses) guessFromBooks(books, this.terms, this.matcher);
    this.reconsider(books);
  }

  private lookUp(terms: Term[], limit: number): Candidate[] {
    const found = this.books.first('head', terms, limit);
    this.looked.add(terms.map(keyOf).join());
    if (found.length < limit) this.exhausted.push(terms.map(keyOf));
    return found;
  }

  /** The words that no visible book has in its head. */
  private unknown(): SearchTerm[] {
    const { books, terms } = this;
    const seesAll = passesEverything(books.filter) && !books.catalog.hidesBooks;
    return (this.unknownTerms ??= terms.telling.filter(
      (term) =>
        term.tokens.length === 1 &&
        !(seesAll && this.vocabulary.heads(term.tokens[0]!) > 0) &&
        !books.hasAny('head', [term]),
    ));
  }

  /** A book's number in its series is not among its words. */
  private volumes(): Candidate[] {
    const { words } = this.matcher;
    const number = words.findLast(({ role }) => role === 'number')?.number;
    const numbers = this.matcher.where(({ role }) => role === 'number');
    const names = this.terms.telling.filter((term) => !(term.words & numbers));
    if (number === undefined || names.length === 0) return [];
    const inSeries = names.map((term): Term & SearchTerm => ({ ...term, field: 'series' }));
    return this.books.volumes(this.terms.required(inSeries), number, WINDOW.volumes);
  }

  /** An author's best known books may have titles too long for the windows. */
  private addAuthorsBooks(): void {
    const fit = this.fits.slice(0, JUDGED).find(({ reading }) => reading === 'author');
    if (!fit) return;
    const tokens = ownWords(fit.book.authors.split(AUTHOR_BREAK)[fit.author]!).split(' ');
    const name: Term = { tokens, field: 'authors', prefix: false, literal: true, start: 0, end: 0 };
    this.consider(this.books.bestKnown('head', [...this.terms.exact, name], WINDOW.author));
  }
}
