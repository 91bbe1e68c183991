import type { Book } from '@anaquel/catalog';
import { formatRating } from '@anaquel/i18n';
import {
  authorsOf,
  DOT,
  editionOf,
  formatsOf,
  LISTED_TITLE_LENGTH,
  placeInSeries,
  seriesOf,
} from '../cards/book-text';
import type { BotContext } from '../handling/bot-context';
import { bold, cut, italic, joined, lines, type Text } from '../messages/text';
import { BOOK } from '../readers/buttons';
import type { Entry } from './list';

const SNIPPET_LENGTH = 160;

/** A book's title, over lines of facts. Its button opens the card. */
export function entryWith(book: Book, ...facts: Text[][]): Entry {
  return {
    text: lines(
      bold(cut(book.title, LISTED_TITLE_LENGTH)),
      ...facts.map((line) => joined(DOT, line)),
      book.snippet && italic(cut(book.snippet.text, SNIPPET_LENGTH)),
    ),
    open: (label) => BOOK.with(label, book.id),
  };
}

/** The usual entry. It does not repeat the author or the series that the whole list is `of`. */
export function bookEntry({ t, locale }: BotContext, book: Book, of?: string): Entry {
  const { editions = 1 } = book;
  return entryWith(
    book,
    of === 'series'
      ? [placeInSeries(book), authorsOf(book)]
      : [(of !== 'author' || book.authors.length > 1) && authorsOf(book), seriesOf(book)],
    [
      editionOf(book, locale),
      formatsOf(book),
      formatRating(book.rating),
      editions > 1 && t('list.editions', { count: editions }),
    ],
  );
}
