import { type BookDetail, type BookItem, READABLE_FORMATS } from '@anaquel/contracts';

/** The book whose reader is at this path. */
export function bookReadAt(path: string): string | undefined {
  return /^\/books\/([\w-]+)\/read\/?$/.exec(path)?.[1];
}

/** The reader's page for a book, in the picked format if that can be read. Null if none of its files can. */
export function readerAddress(book: BookItem & Partial<BookDetail>, picked?: string): string | null {
  const formats = READABLE_FORMATS.filter(
    (readable) =>
      book.formats.some(({ format }) => format === readable) ||
      (readable === 'epub' && book.conversions?.includes(readable)),
  );
  if (formats.length === 0) return null;
  return `/books/${book.id}/read${formats.length > 1 && formats.some((format) => format === picked) ? `?format=${picked}` : ''}`;
}

/** The engine's styles need nested CSS: Safari 16.5, Chrome 112 or Firefox 117. */
export function browserCanRead(): boolean {
  return CSS.supports('selector(&)');
}
