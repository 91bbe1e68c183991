import { BOOK_NUMBERS } from './prepared-sql';

const MAX_TITLE_WORDS = 63;
const RATINGS = 16;

/** With the book's number added, this is its rowid in the head: short titles first, then the better rated. */
export function headPlace(titleWords: number, rating: number | null): number {
  const starsShort = 10 - Math.min(Math.max(Math.round(rating ?? 0), 0), 10);
  return (Math.min(titleWords, MAX_TITLE_WORDS) * RATINGS + starsShort) * BOOK_NUMBERS;
}

export function titleLength(key: number): number {
  return Math.floor(key / BOOK_NUMBERS / RATINGS);
}
