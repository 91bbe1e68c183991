import type { BookRecord } from '../book-record';
import { isMinor } from './minor-books';

const PLAIN_BOOK = 200;
const MINOR_BOOK = 40;
/** Two and a half stars count as no rating. */
const MIDDLE_RATING = 5;
const PER_HALF_STAR = 70;

/** What a book's own record says for it: its rating, then how complete the record is. From 0 to about 600. */
export function meritOf(book: BookRecord): number {
  const known = [
    book.description,
    book.cover,
    book.tags.length,
    book.year,
    book.publisher,
    book.identifiers['isbn'],
  ];
  const rating = ((book.rating || MIDDLE_RATING) - MIDDLE_RATING) * PER_HALF_STAR;
  return (
    Math.max(Math.round((isMinor(book.title) ? MINOR_BOOK : PLAIN_BOOK) + rating), 0) +
    known.filter(Boolean).length * 8
  );
}
