import { fold, foldName, UNSPACED } from '../text/fold';
import { isbnDigits } from '../text/isbn';

export type Field = 'title' | 'authors' | 'series' | 'tags';

/** Tokens that must stand side by side in a book. */
export interface Term {
  tokens: string[];
  /** Other words, or phrases, that do as well. */
  forms?: string[];
  field: Field | null;
  /** The last token may be unfinished. */
  prefix: boolean;
  /** Never dropped or changed as a whole: quoted text, an ISBN, symbols. */
  literal: boolean;
  /** Where it was typed, in `ParsedQuery.text`. */
  start: number;
  end: number;
}

export interface ParsedQuery {
  text: string;
  terms: Term[];
  languages: string[];
  formats: string[];
}

const FIELDS: Record<string, Field> = { title: 'title', author: 'authors', series: 'series', tag: 'tags' };
const PART = /(?:(?<!\S)(title|author|series|tag|lang|format):)?(?:["“„«]([^"“”»]*)["“”»]|([^\s"“”„«»]+))/dgi;
const WORD = new RegExp(
  String.raw`(?:${UNSPACED}\p{M}*)+|(?:(?!${UNSPACED})[\p{L}\p{N}\p{M}\u00ad\u200d\u2060])+(?:\+\+|#)?`,
  'gu',
);

function termOf(words: string, start: number, end: number, field: Field | null, literal: boolean): Term[] {
  return words ? [{ tokens: words.split(' '), field, prefix: false, literal, start, end }] : [];
}

/** Each word in a stretch of the typed text, as a term of its own. */
export function wordsIn(text: string, { start, end, field }: Pick<Term, 'start' | 'end' | 'field'>): Term[] {
  return [...text.slice(start, end).matchAll(WORD)].flatMap(({ 0: word, index }) =>
    termOf(fold(word), start + index, start + index + word.length, field, false),
  );
}

/** A file may be named `TheOldManAndTheSea.epub`. */
function partedWords(text: string): string {
  return /^(?:\p{Lu}\p{Ll}+){3,}\S*$/u.test(text) ? text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ') : text;
}

export function parseQuery(typed: string): ParsedQuery {
  const text = partedWords(typed.normalize('NFC').trim());
  const query: ParsedQuery = { text, terms: [], languages: [], formats: [] };
  const isbn = isbnDigits(text);
  if (isbn) return { ...query, terms: termOf(isbn, 0, text.length, null, true) };

  for (const part of text.matchAll(PART)) {
    const [, keyword = '', quoted, bare = ''] = part;
    const name = keyword.toLowerCase();
    const field = FIELDS[name] ?? null;
    const [start, end] = part.indices![quoted === undefined ? 3 : 2]!;
    if (name === 'lang') query.languages.push(quoted ?? bare);
    else if (name === 'format') query.formats.push(quoted ?? bare);
    else if (quoted !== undefined) query.terms.push(...termOf(fold(quoted), start, end, field, true));
    else if (field === 'tags') query.terms.push(...termOf(foldName(bare), start, end, field, true));
    else query.terms.push(...wordsIn(text, { start, end, field }));
  }

  const last = query.terms.at(-1);
  if (last) last.prefix = !last.literal;
  else if (text && query.languages.length + query.formats.length === 0) {
    query.terms = termOf(foldName(text), 0, text.length, null, true);
  }
  return query;
}
