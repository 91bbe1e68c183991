import type { Book, BookFile } from '@anaquel/catalog';
import type { Caller } from '@anaquel/platform';
import type { DeliveryOrder } from './ledger/delivery-row';
import { cut } from './texts/cut';

const BEST_FORMATS = ['epub', 'kepub', 'azw3', 'mobi', 'fb2', 'fb2.zip', 'pdf', 'cbz'];
const MAX_TITLE = 200;

/** The preferred format if the book has it, or else the one that most readers can use. */
export function pickFormat({ files }: Pick<Book, 'files'>, preferred: string | null): BookFile | undefined {
  const wishes = [preferred?.toLowerCase(), ...BEST_FORMATS];
  return wishes.map((wish) => files.find(({ format }) => format === wish)).find(Boolean) ?? files[0];
}

/** The part of an order that is the same wherever the book goes. */
export function orderOf(
  { readerId, locale }: Caller,
  book: Book,
  { format, size }: BookFile,
): Omit<DeliveryOrder, 'destination' | 'chatId'> {
  const title = cut(book.title, MAX_TITLE);
  return {
    readerId,
    locale,
    bookId: book.id,
    title,
    format,
    size,
    threadId: null,
    inSeries: 0,
    requestKey: null,
  };
}
