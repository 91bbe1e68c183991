import { fold, foldName } from './fold';

/** A reserved token between the parts of a field, so that no phrase runs from one into the next. */
export const BREAK = ' _ ';

const JOINER = /['’ʼ´`.\-‐‑\u200c׳״"]/;
const COMPOUND =
  /(?<![\p{L}\p{N}\p{M}])[\p{L}\p{N}\p{M}]+(?:(?:['’´`.\-‐‑\u200c׳״]|"(?=[א-ת]))[\p{L}\p{N}\p{M}]+)+/gu;
const INITIALS = /(?<![^ ])[a-zа-я](?: [a-zа-я](?![^ ]))+/g;
const SUBTITLE = /[:;(（：[—]| [-–] |,? or,|[,.] (?:or|vol|volume|part|book|tome|tomo|band)\b/i;

/**
 * A title or a name as it is indexed: its words, then the other ways that people type them.
 * `Ender’s Game` gains `enders`, `Spider-Man` gains `spiderman` and `J. R. R. Tolkien` gains `jrr`.
 */
export function headWords(text: string): string {
  const words = foldName(text);
  const compounds = JOINER.test(text) ? (text.replaceAll('ʼ', "'").match(COMPOUND) ?? []).map(fold) : [];
  const joined = [...compounds, ...(words.match(INITIALS) ?? [])].map((parts) => parts.replaceAll(' ', ''));
  if (text.includes('&')) joined.push('and');
  // The leading `_` is one more reserved token: it tells these spellings from a name of their own.
  return joined.length > 0 ? `${words}${BREAK}_ ${[...new Set(joined)].join(' ')}` : words;
}

/** The words of `headWords`, without the other spellings. */
export function ownWords(words: string): string {
  const end = words.indexOf(BREAK);
  return end < 0 ? words : words.slice(0, end);
}

/** How many of a title's words come before its subtitle, a note in brackets or a volume's number; 0 if all do. */
export function mainWords(title: string): number {
  const main = fold(title.slice(0, Math.max(title.search(SUBTITLE), 0)));
  return main ? main.split(' ').length : 0;
}
