import { type BookRecord, fold, isbnDigits } from '@anaquel/catalog';
import type { BookEdit, BookNames } from '../store/journal-entries';

function namesOf({ authors, series }: BookRecord): BookNames {
  return { authors, series: series?.name ?? null };
}

function wordsOf({ title, authors, series, tags, identifiers }: BookRecord): string[] {
  const isbn = isbnDigits(identifiers['isbn'] ?? '');
  return fold([title, ...authors, series?.name, ...tags, isbn].join(' ')).split(' ');
}

/** Undefined unless the owner's change bears on what the book is found by. */
export function editBetween(was: BookRecord, is: BookRecord): BookEdit | undefined {
  // The same source, read again by a newer release.
  if (was.version === is.version) return undefined;
  const known = new Set(wordsOf(was));
  const newWords = [...new Set(wordsOf(is))].filter((word) => !known.has(word));
  const [before, after] = [namesOf(was), namesOf(is)];
  if (newWords.length === 0 && JSON.stringify(before) === JSON.stringify(after)) return undefined;
  return { bookId: is.id, before, after, newWords };
}
