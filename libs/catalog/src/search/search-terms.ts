import type { Snapshot } from '../store/snapshot';
import { lexicon } from './language/lexicon';
import { affordable, booksWith } from './match-expression';
import type { Term } from './parse-query';
import { isExact, type Question, type Word } from './question';
import type { Vocabulary } from './vocabulary';
import type { WordMatcher, WordSet } from './word-matcher';

/** A term of the index, and the words of the search that it stands for. */
export interface SearchTerm extends Term {
  words: WordSet;
}

/** A book must have no more than this many of a long search's words, the rarest, to match it. */
const MAX_REQUIRED = 6;
/** No more than this many words are looked up in their other forms. */
const MAX_LOOKED_UP = 10;

const tells = ({ role }: Word): boolean => role === 'telling' || role === 'number';

/** These words as terms. Characters that were typed in one run stay a phrase. */
function termsOf(question: Question, matcher: WordMatcher, keep: (word: Word) => boolean): SearchTerm[] {
  const terms: SearchTerm[] = [];
  for (const [at, word] of question.words.entries()) {
    if (!keep(word) || isExact(word.term)) continue;
    const place = matcher.words.indexOf(word);
    const before = question.words[at - 1];
    if (before?.term !== word.term || !keep(before) || before.aside !== word.aside) {
      terms.push({
        tokens: [],
        forms: undefined,
        field: null,
        prefix: false,
        literal: false,
        start: word.start,
        end: 0,
        words: 0,
      });
    }
    const term = terms.at(-1)!;
    term.tokens.push(word.token);
    term.end = word.end;
    term.prefix = word.term.prefix && word.end === word.term.end;
    if (place >= 0) term.words |= 1 << place;
  }
  return terms;
}

/** What a search is looked up by. */
export class SearchTerms {
  /** Quotes and fields. Every book that is shown has these. */
  readonly exact: Term[];
  /** The words that say what is asked for, rarest first, with their other forms. */
  readonly telling: SearchTerm[];

  hasOtherForms = false;

  constructor(
    private readonly catalog: Snapshot,
    private readonly question: Question,
    private readonly matcher: WordMatcher,
    readonly vocabulary: Vocabulary,
  ) {
    const telling = termsOf(question, matcher, tells);
    this.exact = affordable(catalog, question.terms.filter(isExact));
    this.telling = this.rarestFirst(
      telling.length > 0 ? telling : termsOf(question, matcher, () => true),
    ).slice(0, MAX_LOOKED_UP);
    for (const term of this.telling) {
      const word = matcher.firstOf(term.words);
      if (term.tokens.length > 1 || word?.role !== 'number') continue;
      const spelled = lexicon().numberWords.get(word.number!) ?? [];
      // In digits, in English and in Roman numerals.
      term.forms = [String(Math.trunc(word.number!)), ...spelled.slice(0, 1), ...spelled.slice(-1)].filter(
        (form) => form !== word.token,
      );
    }
  }

  /** With the minor words too, and no other forms. */
  asTyped(): Term[] {
    const others = termsOf(this.question, this.matcher, (word) => !tells(word)).slice(-MAX_REQUIRED);
    return [...plain(this.required()), ...affordable(this.catalog, others)];
  }

  /** Looks up the words' inflections and other spellings. Says whether that found any new ones. */
  addOtherForms(): boolean {
    if (this.hasOtherForms) return false;
    this.hasOtherForms = true;
    let found = false;
    for (const term of this.telling) {
      if (term.tokens.length > 1 || this.matcher.firstOf(term.words)?.role !== 'telling') continue;
      const { inflections, spellings } = this.vocabulary.forms(term.tokens[0]!);
      // A form that is both, as `tolstoy` is of `tolstoi`, must count in a name.
      this.addForms(term, spellings, 'guess');
      this.addForms(term, inflections, 'inflected');
      for (const spelling of spellings) this.matcher.homophones.add(spelling);
      found ||= inflections.length + spellings.length > 0;
    }
    return found;
  }

  /** What a book must have to match, of these terms. */
  required(terms = this.telling): Term[] {
    return [...this.exact, ...affordable(this.catalog, terms.slice(0, MAX_REQUIRED))];
  }

  addForms(term: SearchTerm, forms: string[], likeness: 'inflected' | 'guess'): void {
    for (const form of forms) this.matcher.accept(form, term.words, likeness);
    if (forms.length > 0) term.forms = [...new Set([...(term.forms ?? []), ...forms])];
  }

  /** The telling words with their inflections only. */
  withoutGuesses(): SearchTerm[] {
    const isGuess = (form: string, { words }: SearchTerm): boolean =>
      !((this.matcher.standsFor(form)?.inflected ?? 0) & words);
    return this.telling.map((term) => ({
      ...term,
      forms: term.forms?.filter((form) => !isGuess(form, term)),
    }));
  }

  private rarestFirst(terms: SearchTerm[]): SearchTerm[] {
    if (terms.length < 2) return terms;
    const books = new Map(terms.map((term) => [term, booksWith(this.catalog, term)]));
    return terms.sort((a, b) => books.get(a)! - books.get(b)!);
  }
}

/** Without the other forms of their words. */
export function plain(terms: Term[]): Term[] {
  return terms.map((term) => (term.forms ? { ...term, forms: undefined } : term));
}
