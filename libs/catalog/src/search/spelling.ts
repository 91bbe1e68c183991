import type { Snapshot } from '../store/snapshot';
import type { Index } from './match-expression';

/** The longer of the two words needs this many letters for one edit, and for two. */
const LETTERS_FOR_EDITS = { 1: 4, 2: 8 };
const MAX_NEIGHBOURS = 40;

/** Whether `list` from `at` to `end` is within so many changed, added, lost or swapped letters of the word's rest. */
function within(edits: number, list: string, at: number, end: number, word: string, index: number): boolean {
  while (at < end && list.charCodeAt(at) === word.charCodeAt(index)) {
    at++;
    index++;
  }
  const left = end - at;
  const wordLeft = word.length - index;
  if (left === 0 || wordLeft === 0) return left + wordLeft <= edits;
  if (edits === 0 || Math.abs(left - wordLeft) > edits) return false;
  const swapped = list[at] === word[index + 1] && list[at + 1] === word[index];
  return (
    within(edits - 1, list, at + 1, end, word, index + 1) ||
    within(edits - 1, list, at + 1, end, word, index) ||
    within(edits - 1, list, at, end, word, index + 1) ||
    (swapped && within(edits - 1, list, at + 2, end, word, index + 2))
  );
}

/** Whether a book's word could be what was meant by a typed one. */
export function isNear(typed: string, word: string, atMost: 1 | 2): boolean {
  const letters = Math.max(typed.length, word.length);
  const edits = letters >= LETTERS_FOR_EDITS[2] ? atMost : 1;
  if (letters < LETTERS_FOR_EDITS[1] || Math.abs(typed.length - word.length) > edits) return false;
  return within(edits, word, 0, word.length, typed, 0);
}

/**
 * An index's words near this one, common ones first. One edit leaves a word's first two letters or its last
 * two, unless it swaps the middle of four. Two edits leave the last two, or one of the first two near the start;
 * the body has too many words for that, so there a word must keep one of its ends.
 */
export function neighbours(catalog: Snapshot, source: Index, word: string, edits: 1 | 2): string[] {
  if (word.length < 3 || /[\d ]/.test(word)) return [];
  const shortest = word.length >= LETTERS_FOR_EDITS[edits] ? word.length - edits : LETTERS_FOR_EDITS[edits];
  const lengths = [0, 1, 2, 3, 4]
    .map((step) => shortest + step)
    .filter((length) => length <= word.length + edits);
  const [first = '', second = '', third = ''] = word;
  const [edges, ...values] =
    edits === 1 || source === 'body'
      ? [
          'edge IN (?, ?, ?)',
          `>${word.slice(-2)}`,
          `<${first}${second}`,
          `<${first}${word.length === 4 ? third : second}`,
        ]
      : [
          "(edge = ? OR (edge < '>' AND (instr(edge, ?) OR instr(edge, ?))))",
          `>${word.slice(-2)}`,
          first,
          second,
        ];

  const found = new Set<string>();
  for (const length of lengths) {
    const lists = catalog.column<string>(
      `SELECT words FROM spellings WHERE source = ? AND length = ? AND ${edges}`,
      source,
      length,
      ...values,
    );
    for (const list of lists) {
      for (let at = 0; at < list.length; at += length + 1) {
        if (within(edits, list, at, at + length, word, 0)) found.add(list.slice(at, at + length));
      }
    }
  }
  found.delete(word);
  return [...found]
    .map((near) => ({ near, books: catalog.frequency(near) }))
    .sort((a, b) => b.books - a.books)
    .slice(0, MAX_NEIGHBOURS)
    .map(({ near }) => near);
}
