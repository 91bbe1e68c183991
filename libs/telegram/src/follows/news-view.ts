import type { Translator } from '@anaquel/i18n';
import type { DeclinedWish, News } from '@anaquel/shelves';
import { DOT, LABEL_LENGTH, newBookText } from '../cards/book-text';
import { cut, italic, paragraphs } from '../messages/text';
import type { View } from '../messages/view';
import { BOOK } from '../readers/buttons';
import { FOLLOWING } from './buttons';

const BOOKS_SHOWN = 8;
const REASONS_LENGTH = 300;

export function declineView({ text, reason }: DeclinedWish, t: Translator<'wishes'>): View {
  return { text: paragraphs(t('reader.declined', { text }), reason && t('reader.reason', { reason })) };
}

export function newsView({ books, follows }: News, t: Translator<'devices'>): View {
  const shown = books.slice(0, BOOKS_SHOWN);
  const names = cut(follows.map(({ name }) => name).join(DOT), REASONS_LENGTH);
  return {
    text: paragraphs(
      ['🔔 ', t('follows.news', { count: books.length })],
      ...shown.map(newBookText),
      books.length > shown.length && '…',
      italic(t('follows.because', { names })),
    ),
    buttons: [
      ...shown.map((book) => [BOOK.with(cut(book.title, LABEL_LENGTH), book.id)]),
      [FOLLOWING.with(t('follows.manage'), 0)],
    ],
  };
}
