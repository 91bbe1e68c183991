import type { Book, BookFile } from '@anaquel/catalog';
import type { Caller } from '@anaquel/platform';
import type { DeliveryOrder } from './ledger/delivery-row';
import { cut } from './texts/cut';

const MAX_TITLE = 200;

/** The preferred format if the book has it, or else its first: the catalogue lists the best first. */
export function pickFormat({ files }: Pick<Book, 'files'>, preferred: string | null): BookFile | undefined {
  return files.find(({ format }) => format === preferred?.toLowerCase()) ?? files[0];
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
