import { remembering } from './remembering';
import { unifyScripts } from './script-variants';

/** Scripts written without spaces. Each of their characters is a word, and a run of them is a phrase. */
export const UNSPACED = String.raw`(?=[\p{L}\p{N}])[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;

/** All that FTS5's `ascii` tokenizer would get wrong. The underscore is kept for reserved tokens. */
const SPECIAL = /[\x80-\uffff]+|_|\+(?<=[a-z]\+)\+|#(?<=\b[a-z]#)/gi;
const UNSPACED_CHARACTER = new RegExp(String.raw`${UNSPACED}\p{M}*`, 'gu');
const SYMBOLS = /[\p{S}ʹʺʻʼʾʿ]/gu;
/** Accents, Hebrew and Arabic vowel signs, and invisible characters inside words. */
const IGNORED =
  // eslint-disable-next-line no-misleading-character-class -- each mark is meant on its own
  /[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u065f\u0670\u00ad\u200d\u2060\u20d0-\u20ff\ufe00-\ufe2f\u{e0100}-\u{e01ef}]/gu;
/** It passes over a lone space, so most texts need no replacement. */
const BETWEEN_WORDS = /[^a-z0-9\x80-\uffff]{2,}|[^a-z0-9\x80-\uffff ]/g;
const NOT_IN_WORDS = /[^\p{L}\p{N}\p{M}]/gu;

/** Letters that Unicode does not decompose, and what people type for them. */
const PLAIN_LETTERS: Record<string, string> = {
  ...{ ß: 'ss', æ: 'ae', œ: 'oe', þ: 'th', ø: 'o', ł: 'l', đ: 'd', ð: 'd', ħ: 'h', ı: 'i', ς: 'σ' },
  ...{ '\u0649': '\u064a', '\u06cc': '\u064a', '\u06a9': '\u0643', '\u0629': '\u0647' },
};
const UNPLAIN_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');
const SIGNS: Record<string, string> = { '++': 'plusplus ', '#': 'sharp ' };

const MAX_REMEMBERED = 20_000;
const MAX_REMEMBERED_LENGTH = 12;
/** A book's title and authors are each folded several times in a row, for its different keys. */
const MAX_LAST_FOLDED = 32;

function foldCharacters(run: string, unify: (text: string) => string): string {
  if (run in SIGNS) return SIGNS[run]!;
  const plain = run
    .normalize('NFC')
    .replace(SYMBOLS, ' ')
    .normalize('NFKD')
    .toLowerCase()
    .replace(IGNORED, '')
    .replace(UNPLAIN_LETTER, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize('NFC')
    .replace(NOT_IN_WORDS, ' ');
  return unify(plain).replace(UNSPACED_CHARACTER, ' $& ');
}

const foldShortRun = remembering(MAX_REMEMBERED, (run) => foldCharacters(run, unifyScripts));

function foldRun(run: string): string {
  return run.length <= MAX_REMEMBERED_LENGTH ? foldShortRun(run) : foldCharacters(run, unifyScripts);
}

function asWords(text: string): string {
  return text.toLowerCase().replace(BETWEEN_WORDS, ' ').trim();
}

function asOneWord(symbols: string): string {
  return `0${Buffer.from(symbols.replace(/[\s\ufe0f]/g, '')).toString('hex')}`;
}

/** Text for the tokenizer, which sees to ASCII case and punctuation. Much quicker than `fold` on a synopsis. */
export function searchable(text: string): string {
  return text.replace(SPECIAL, foldRun);
}

/** Lower case, without accents or punctuation, with one space between words. */
export const fold = remembering(MAX_LAST_FOLDED, (text) => asWords(searchable(text)));

/** `fold`, except that a name made of symbols alone (`?`, `★★★`) becomes a word of its own. */
export function foldName(name: string): string {
  return fold(name) || asOneWord(name);
}

/** What a name's id is made from, so its result must never change. It keeps a script's variants apart. */
export function nameIdentity(name: string): string {
  return asWords(name.replace(SPECIAL, (run) => foldCharacters(run, String))) || asOneWord(name);
}

/** Where offsets into `searchable(text)`, in ascending order, lie in the composed (NFC) `text`. */
export function originalOffsets(text: string, offsets: number[]): number[] {
  const originals: number[] = [];
  let growth = 0;
  const settleUpTo = (limit: number, original: (offset: number) => number): void => {
    while ((offsets[originals.length] ?? Infinity) <= limit)
      originals.push(original(offsets[originals.length]!));
  };
  for (const { 0: run, index } of text.matchAll(SPECIAL)) {
    let position = index;
    for (const piece of run === '++' ? [run] : (run.match(/.\p{M}*/gsu) ?? [])) {
      const folded = foldRun(piece);
      const end = position + piece.length;
      settleUpTo(position + growth - 1, (offset) => offset - growth);
      const padding = folded.trim() && folded.startsWith(' ') ? 1 : 0;
      if (folded) settleUpTo(position + growth + padding, () => position);
      settleUpTo(position + growth + folded.length - 1, () => end);
      growth += folded.length - piece.length;
      position = end;
    }
    if (originals.length === offsets.length) break;
  }
  settleUpTo(Number.MAX_SAFE_INTEGER, (offset) => Math.min(offset - growth, text.length));
  return originals;
}
