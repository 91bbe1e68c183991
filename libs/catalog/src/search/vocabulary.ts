import { LRUCache } from 'lru-cache';
import type { Snapshot } from '../store/snapshot';
import { isRomanizable, soundOf } from '../text/sound';
import { languagesOf, stemOf } from '../text/stem';
import { lexicon } from './language/lexicon';

const MINOR_WEIGHT = 0.1;
/** The weight of a word that every title has. */
const LEAST_WEIGHT = 0.2;
/** People leave them out: `el quijote`. */
const HONORIFICS = ['don', 'dona', 'dom', 'mr', 'mrs', 'dr', 'sir', 'st'];
const NAME_CASE = /(?<=.{4})(?:[аеуя]|[оы]м)$/;
const ADJECTIVE_CASE = /(?<=ск)(?:ого|ому|им|ом)$/;
const MAX_LANGUAGES = 14;
const MAX_FORMS = 6;
const REMEMBERED_WORDS = 2000;
/** Shorter names that sound alike are more often different names. */
const SOUND_FROM_LETTERS = 6;

interface Forms {
  inflections: string[];
  spellings: string[];
}

interface CommonWords {
  books: Map<string, number>;
  weights: Map<string, number>;
}

function commonWords(catalog: Snapshot): CommonWords {
  const rows = catalog.json<[string, number][]>(
    'SELECT json_group_array(json_array(word, books)) FROM head_words',
  );
  const fewest = rows.reduce((least, [, books]) => Math.min(least, books), Infinity);
  const range = Math.log(Math.max(catalog.bookCount() / fewest, 1000));
  const weights = new Map(
    rows.map(([word, books]) => [word, 1 - ((1 - LEAST_WEIGHT) * Math.log(books / fewest)) / range]),
  );
  for (const word of lexicon().minorWords) weights.set(word, MINOR_WEIGHT);
  for (const word of [...'abcdefghijklmnopqrstuvwxyz', ...HONORIFICS]) weights.set(word, MINOR_WEIGHT);
  return { books: new Map(rows), weights };
}

/** What the catalogue knows of words, whoever asks. It only shapes searches, which then keep to their scope. */
export class Vocabulary {
  private readonly common: CommonWords;

  constructor(private readonly catalog: Snapshot) {
    this.common = catalog.derive('common words', () => commonWords(catalog));
  }

  /** How much a word of a title or a name tells: 1 for a rare one, and little for an article. */
  weight(token: string): number {
    return this.common.weights.get(token) ?? 1;
  }

  /** How many books have a word in their title, authors or series; 0 for any but the common ones. */
  heads(token: string): number {
    return this.common.books.get(token) ?? 0;
  }

  /** The word's other inflections, and its spellings in another script or by another country's rules. */
  forms(token: string): Forms {
    const known = this.catalog.derive('forms', () => new LRUCache<string, Forms>({ max: REMEMBERED_WORDS }));
    let forms = known.get(token);
    if (!forms) known.set(token, (forms = this.findForms(token)));
    return forms;
  }

  /** Words that sound the same, however short. */
  homophones(token: string): string[] {
    return this.wordsOf(soundOf(token));
  }

  private findForms(token: string): Forms {
    const ofBooks = this.catalog.derive('base languages', () => [
      ...new Set(this.catalog.allOf('language').map(({ name }) => name.replace(/-.*/, ''))),
    ]);
    const languages = new Set([
      ...languagesOf(token, ofBooks).slice(0, MAX_LANGUAGES),
      ...languagesOf(token, []),
    ]);
    const homophones = languages.size > 0 ? this.homophones(token) : [];
    // `книги Тургенева` are Turgenev's, and `книги Достоевского` Dostoevsky's.
    if (isRomanizable(token))
      homophones.push(...this.homophones(token.replace(ADJECTIVE_CASE, 'ии').replace(NAME_CASE, '')));
    const isName = !isRomanizable(token) && homophones.includes(token);
    // A word is taken to be of the commonest language whose books have it, or else, but for a name, of any.
    const families: string[][] = [];
    for (const language of languages) {
      const family = this.wordsOf(stemOf(token, language));
      const isOwn = family.includes(token);
      if (isOwn) families.length = 0;
      families.push(family);
      if (isOwn ? family.length > 1 || this.catalog.frequency(token) > 0 : isName) break;
    }
    const isDistinct = (word: string): boolean =>
      token.length >= SOUND_FROM_LETTERS || isRomanizable(word) !== isRomanizable(token);
    return {
      inflections: this.commonest(families.flat(), token),
      spellings: this.commonest(homophones.filter(isDistinct), token),
    };
  }

  private wordsOf(stem: string): string[] {
    return this.catalog.value<string>('SELECT words FROM word_forms WHERE stem = ?', stem)?.split(',') ?? [];
  }

  private commonest(words: string[], but: string): string[] {
    return [...new Set(words)]
      .filter((word) => word !== but && !lexicon().minorWords.has(word))
      .sort((a, b) => this.heads(b) - this.heads(a) || a.length - b.length)
      .slice(0, MAX_FORMS);
  }
}
