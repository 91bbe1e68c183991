import { fold } from '../../text/fold';
import { FILE_WORDS, PHRASEBOOK, type Phrases } from './phrasebook';

export type PhraseKind = Exclude<keyof Phrases, 'volume' | 'numbers'>;

export interface Phrase {
  tokens: string[];
  kind: PhraseKind;
  language: string;
}

/** The phrasebook, folded and indexed. */
export interface Lexicon {
  articles: Set<string>;
  /** Articles, prepositions and conjunctions. */
  minorWords: Set<string>;
  volumeWords: Set<string>;
  /** Words and Roman numerals. */
  numbers: Map<string, number>;
  numberWords: Map<number, string[]>;
  /** Longest first. */
  byFirstToken: Map<string, Phrase[]>;
  byLastToken: Map<string, Phrase[]>;
}

/** A phrase that is of two kinds counts as the earlier. */
const KINDS: PhraseKind[] = ['about', 'books', 'book', 'ask', 'greetings', 'articles', 'links', 'filler'];
const ROMAN_UNITS = ['', 'i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix'];
const TENS = ['thirty', 'forty', 'fifty', 'sixty', 'seventy', 'eighty', 'ninety', 'hundred'];
/** Number words that are commoner as English words. */
const NOT_NUMBERS = ['fire', 'sex', 'pet', 'hat', 'lima', 'otto', 'nove'];

const entries = (list = ''): string[] => list.split(' ').filter(Boolean);

/** Most entries are plain ASCII, and the first search waits for them all. */
const folded = (entry: string): string =>
  /^[a-z0-9_]+$/.test(entry) ? entry.replaceAll('_', ' ') : fold(entry);
const tokensOf = (list?: string): string[][] => entries(list).map((entry) => folded(entry).split(' '));

function build(): Lexicon {
  const fileWords = tokensOf(FILE_WORDS);
  const books = Object.entries(PHRASEBOOK);
  const phrases = books.flatMap(([language, book]) =>
    KINDS.flatMap((kind) =>
      [...tokensOf(book[kind]), ...(kind === 'ask' ? fileWords : [])].map((tokens) => ({
        tokens,
        kind,
        language,
      })),
    ),
  );
  phrases.sort((a, b) => b.tokens.length - a.tokens.length);
  const by = (end: 0 | -1): Map<string, Phrase[]> => {
    const index = new Map<string, Phrase[]>();
    for (const phrase of phrases) {
      const token = phrase.tokens.at(end)!;
      if (!index.get(token)?.push(phrase)) index.set(token, [phrase]);
    }
    return index;
  };
  const minorWords = new Set(
    phrases.flatMap(({ kind, tokens }) => (kind === 'articles' || kind === 'links' ? tokens : [])),
  );

  const numbers = new Map(TENS.map((word, at) => [word, 30 + 10 * at]));
  for (const [, book] of books) {
    entries(book.numbers).forEach((words, at) =>
      words.split('/').map((word) => numbers.set(folded(word), at + 1)),
    );
  }
  for (const word of [...minorWords, ...NOT_NUMBERS]) numbers.delete(word);
  for (let number = 1; number < 40; number++)
    numbers.set('x'.repeat(number / 10) + ROMAN_UNITS[number % 10], number);

  const volumeWords = new Set(books.flatMap(([, { volume }]) => fold(volume).split(' ')));
  const numberWords = new Map<number, string[]>();
  for (const [word, number] of numbers) numberWords.set(number, [...(numberWords.get(number) ?? []), word]);
  const articles = new Set(books.flatMap(([, book]) => tokensOf(book.articles).flat()));
  return {
    articles,
    minorWords,
    volumeWords,
    numbers,
    numberWords,
    byFirstToken: by(0),
    byLastToken: by(-1),
  };
}

let built: Lexicon | undefined;

export function lexicon(): Lexicon {
  return (built ??= build());
}

/** The number that a folded word stands for, in digits, letters or Roman numerals. */
export function numberOf(token: string): number | undefined {
  const digits = token.charCodeAt(0) <= 57 && /^\d{1,6}$/.test(token);
  return digits ? Number(token) : lexicon().numbers.get(token);
}
