import type { Book, ReadingPreferences } from '../book';

const baseOf = (language: string): string => language.replace(/-.*/, '');

/**
 * Each volume of a series once, though its translations have other titles. The language is the reader's or, if
 * they have set none, the one with the most volumes. Another fills a gap.
 */
export function inOneLanguage(books: Book[], preferences?: ReadingPreferences): Book[] {
  const languages = books.flatMap(({ language }) => (language ? baseOf(language) : []));
  const volumes = (language: string): number =>
    new Set(
      books.filter((book) => baseOf(book.language ?? '') === language).map(({ series }) => series?.index),
    ).size + (language === baseOf(preferences?.locale ?? '') ? 0.5 : 0);
  const ranked = [
    ...(preferences?.readingLanguages ?? []),
    ...[...new Set(languages)].sort((a, b) => volumes(b) - volumes(a)),
  ];
  const rankOf = ({ language }: Book): number => (language ? ranked.indexOf(baseOf(language)) : Infinity);
  const placeOf = ({ series }: Book): string => `${series?.id} ${series?.index}`;

  const best = new Map<string, number>();
  for (const book of books)
    best.set(placeOf(book), Math.min(rankOf(book), best.get(placeOf(book)) ?? Infinity));
  // The old id of a parted series lists several, and each goes whole before the next.
  return books
    .filter((book) => !book.language || rankOf(book) === best.get(placeOf(book)))
    .sort((a, b) => (a.series?.id ?? '').localeCompare(b.series?.id ?? ''));
}

/** The languages in which to read on from a book: its own first, and others only if the reader reads them. */
export function languagesAfter({ language }: Book, readingLanguages: string[] = []): string[] {
  const own = language ? [baseOf(language)] : [];
  if (readingLanguages.length === 0) return own;
  return readingLanguages.toSorted((a, b) => Number(own.includes(b)) - Number(own.includes(a)));
}

/** The first numbered book of `later` in one of these languages, and in the best one that its volume has. */
export function firstVolume(later: Book[], languages: string[]): Book | null {
  const rankOf = ({ language }: Book): number =>
    language && languages.length > 0 ? languages.indexOf(baseOf(language)) : languages.length;
  const readable = later.filter((book) => book.series?.index !== null && rankOf(book) >= 0);
  return readable.sort((a, b) => a.series!.index! - b.series!.index! || rankOf(a) - rankOf(b))[0] ?? null;
}
