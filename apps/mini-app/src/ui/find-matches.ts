import type { Snippet } from '@anaquel/contracts';

type Match = Snippet['matches'][number];

const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}'’]*/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;

/** Blind to case, accents and apostrophes, as search is: `enders` is `Ender’s` and `strasse` is `Straße`. */
const collator = new Intl.Collator('en', { sensitivity: 'base', ignorePunctuation: true });

/** How much of `word` spells `term`, or 0. */
function prefixLength(word: string, term: string): number {
  if (collator.compare(word.charAt(0), term.charAt(0)) !== 0) return 0;
  // Longest first, so that a combining mark stays with its letter.
  for (let length = Math.min(word.length, term.length * 2); length > 0; length--) {
    if (collator.compare(word.slice(0, length), term) === 0) return length;
  }
  return 0;
}

/** The parts of `text` that answer the words of `query`, in order and never overlapping. */
export function findMatches(text: string, query: string): Match[] {
  const terms: string[] = query.match(WORD) ?? [];
  const found: Match[] = [];
  for (const term of terms) {
    if (UNSPACED.test(term)) {
      const start = text.indexOf(term);
      if (start >= 0) found.push({ start, end: start + term.length });
      continue;
    }
    for (const { 0: word, index: start } of text.matchAll(WORD)) {
      const length = prefixLength(word, term);
      // Only the word being typed is a beginning: the `a` of `a tale` does not mark `and`.
      if (length === word.length || (length > 0 && (term.length > 3 || term === terms.at(-1)))) {
        found.push({ start, end: start + length });
      }
    }
  }
  let reached = 0;
  return found
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ start, end }) => start >= reached && (reached = end));
}
