import { lexicon } from './language/lexicon';
import type { Question, Word } from './question';
import type { Vocabulary } from './vocabulary';

/** A set of a search's words, one bit each. */
export type WordSet = number;

/** `typed` is the word itself, or the same number. A `guess` is shown to the reader as a correction. */
export type Likeness = 'typed' | 'begun' | 'inflected' | 'guess';

/** Which of a search's words a text has, and in what way. */
export type Found = Record<Likeness, WordSet>;

/** How a title, a name or a series compares with a search. */
export interface Alignment extends Found {
  tokens: string[];
  /** For each token, the search's words that it stands for. */
  words: WordSet[];
  /** For each token, from 0 to 1, how well the search names it. */
  credits: number[];
  /** How many tokens follow the one before them as they do in the search. */
  inOrder: number;
  /** A word that was typed twice is here once if the text has it once. */
  used: WordSet;
}

const CREDIT: Record<Likeness, number> = { typed: 1, begun: 0.8, inflected: 0.88, guess: 0.8 };
const WEIGHTS = { minor: 0.1, chat: 0.05, volume: 0.5, year: 0.3 };
const ASIDE = 0.4;
/** The bits of a small integer. A longer search is judged by its beginning and its end, where the author is. */
const MAX_WORDS = 30;
const LAST_WORDS = 5;
const MAX_JOINED = 4;

const nothing = (): Found => ({ typed: 0, begun: 0, inflected: 0, guess: 0 });
export const allOf = (found: Found): WordSet => found.typed | found.begun | found.inflected | found.guess;

/** The place in the search of a set's first word; -1 if it is empty. */
export const placeOf = (words: WordSet): number => 31 - Math.clz32(words & -words);

function creditOf(found: Found, word: WordSet): number {
  if (found.typed & word) return CREDIT.typed;
  if (found.inflected & word) return CREDIT.inflected;
  return (found.begun | found.guess) & word ? CREDIT.guess : 0;
}

/** Finds a search's words, in any of their forms, in the folded text of a book. */
export class WordMatcher {
  readonly words: Word[];
  readonly weights: number[];
  private readonly forms = new Map<string, Found>();
  /** Characters of a run without spaces. One counts only beside its neighbour. */
  private readonly glued: WordSet;
  private readonly unfinished: string | null;
  private readonly begun: Found;
  /** Guesses that are only another spelling of a name, and no typo. */
  readonly homophones = new Set<string>();
  /** A leading article tells nothing by being in its place. */
  private readonly article: WordSet;
  private joinsTokens = false;

  constructor(
    { words }: Question,
    private readonly vocabulary: Vocabulary,
  ) {
    this.words =
      words.length > MAX_WORDS
        ? [...words.slice(0, MAX_WORDS - LAST_WORDS), ...words.slice(-LAST_WORDS)]
        : words;
    this.weights = this.words.map(({ role, token, number, aside }, at) => {
      const weight =
        role === 'telling'
          ? vocabulary.weight(token)
          : WEIGHTS[role !== 'number' ? role : number! < 1000 ? 'volume' : 'year'];
      return aside || (at === 0 && role === 'minor') ? weight * ASIDE : weight;
    });
    const last = this.words.at(-1);
    this.unfinished = last?.term.prefix ? last.token : null;
    this.begun = { typed: 0, begun: 1 << (this.words.length - 1), inflected: 0, guess: 0 };
    this.article = this.words.length > 1 && this.words[0]!.role === 'minor' ? 1 : 0;
    this.glued = this.where(
      ({ term, role }, at) =>
        term.tokens.length > 1 &&
        [at - 1, at + 1].some(
          (beside) => this.words[beside]?.term === term && this.words[beside].role === role,
        ),
    );
    for (const [at, { token, role, number }] of this.words.entries()) {
      this.accept(token, 1 << at, 'typed');
      if (role !== 'number') continue;
      for (const digits of [`${number}`, `0${number}`]) this.accept(digits, 1 << at, 'inflected');
      for (const word of lexicon().numberWords.get(number!) ?? []) this.accept(word, 1 << at, 'inflected');
    }
  }

  /** How many pairs of words a book could have in order. */
  get pairs(): number {
    return this.words.length - 1 - this.article;
  }

  /** `el quijote`: such a search means a title with that word, whatever comes before it. */
  get isArticleAndWord(): boolean {
    return this.words.length === 2 && this.article > 0;
  }

  firstOf(words: WordSet): Word | undefined {
    return this.words[placeOf(words)];
  }

  where(test: (word: Word, at: number) => boolean): WordSet {
    return this.words.reduce((set, word, at) => (test(word, at) ? set | (1 << at) : set), 0);
  }

  /** From now on, a book's `token` stands for these words. Two tokens stand for a word that runs them together. */
  accept(token: string, words: WordSet, likeness: Likeness): void {
    if (token.includes(' ')) return void (this.joinsTokens = true);
    let found = this.forms.get(token);
    if (!found) this.forms.set(token, (found = nothing()));
    found[likeness] |= words & ~allOf(found);
  }

  standsFor(token: string): Found | undefined {
    return this.forms.get(token);
  }

  /** The share of these words' weight that was found. */
  share(found: Found, among: WordSet): number {
    let sum = 0;
    let total = 0;
    for (let at = 0; at < this.weights.length; at++) {
      if (!(among & (1 << at))) continue;
      sum += this.weights[at]! * creditOf(found, 1 << at);
      total += this.weights[at]!;
    }
    return total && sum / total;
  }

  /** How much of these tokens' weight the search names. */
  shareOfTokens({ tokens, credits }: Alignment, from: number, to: number): number {
    if (!credits.some(Boolean)) return 0;
    let sum = 0;
    let total = 0;
    for (let at = from; at < to; at++) {
      const weight = this.vocabulary.weight(tokens[at]!);
      sum += weight * credits[at]!;
      total += weight;
    }
    return total && sum / total;
  }

  /** `text` is from `headWords`. */
  align(text: string): Alignment {
    const all = text.split(' ');
    const forms = all.map((token) => this.lookUp(token));
    const end = all.indexOf('_');
    const tokens = end < 0 ? all : all.slice(0, end);
    const result: Alignment = {
      typed: 0,
      begun: 0,
      inflected: 0,
      guess: 0,
      tokens,
      words: [],
      credits: [],
      inOrder: 0,
      used: 0,
    };

    let before = 0;
    for (let at = 0; at < tokens.length; at++) {
      const form = forms[at];
      let words = form ? allOf(form) : 0;
      const follows = words & (before << 1);
      if (words & this.glued)
        words &= ~this.glued | follows | (forms[at + 1] ? allOf(forms[at + 1]!) >> 1 : 0);
      const free = follows & ~result.used || words & ~result.used;
      const word = free & -free;
      result.words.push(words);
      result.credits.push(word && creditOf(form!, word));
      if (follows & ~(this.article << 1)) result.inOrder++;
      if (words) add(result, form!, words);
      result.used |= word;
      before = words;
    }
    for (let at = tokens.length + 2; at < all.length; at++) {
      const form = forms[at];
      if (!form) continue;
      add(result, form, -1);
      creditRun(result, all[at]!, allOf(form), creditOf(form, allOf(form)));
    }
    if (this.joinsTokens) {
      for (const [at, { token }] of this.words.entries()) {
        if (!(allOf(result) & (1 << at)) && creditRun(result, token, 1 << at, CREDIT.guess))
          result.guess |= 1 << at;
      }
    }
    return result;
  }

  private lookUp(token: string): Found | undefined {
    const form = this.forms.get(token);
    const last = this.begun.begun;
    if (this.unfinished === null || !token.startsWith(this.unfinished)) return form;
    if (!form) return this.begun;
    return (form.typed | form.inflected) & last ? form : { ...form, begun: last, guess: form.guess & ~last };
  }
}

export function add(sum: Found, found: Found, only: WordSet): void {
  sum.typed |= found.typed & only;
  sum.begun |= found.begun & only;
  sum.inflected |= found.inflected & only;
  sum.guess |= found.guess & only;
}

/** Credits the tokens that spell `joined` together, as `spider` and `man` do. Says whether there are any. */
function creditRun(
  { tokens, words, credits }: Alignment,
  joined: string,
  word: WordSet,
  credit: number,
): boolean {
  for (let first = 0; first < tokens.length; first++) {
    let [spelled, end] = [tokens[first]!, first + 1];
    while (
      end < tokens.length &&
      end < first + MAX_JOINED &&
      spelled !== joined &&
      joined.startsWith(spelled)
    )
      spelled += tokens[end++];
    if (spelled !== joined) continue;
    for (let at = first; at < end; at++)
      [words[at], credits[at]] = [words[at]! | word, Math.max(credits[at]!, credit)];
    return true;
  }
  return false;
}
