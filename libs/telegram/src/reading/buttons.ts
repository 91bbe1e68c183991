import type { ReadingStatus } from '@anaquel/contracts';
import type { Translator } from '@anaquel/i18n';
import type { InlineKeyboardButton } from 'telegraf/types';
import { Button } from '../messages/button';

// These names and fields live on in old chats, so they must never change.

/** Opens a reader's own page about a book. Fields: the book's id. */
export const MY_BOOK = new Button('rb');
/** Fields: the book's id, and the shelf; empty for none. */
export const SHELVE = new Button('rs');
/** Fields: the book's id, and the stars; 0 for none. */
export const RATE = new Button('rr');
/** Fields: the book's id. */
export const SEND_NOTES = new Button('rn');
export const EXPORT_READING = new Button('rx');

const SHELF_ICONS = { reading: '📖', want: '🔖', read: '✅' };

export function shelfLabel(t: Translator<'reading'>, status: ReadingStatus): string {
  return `${SHELF_ICONS[status]} ${t(`shelves.${status}`)}`;
}

/** For a book's card. It names no shelf, because a card stays in the chat long after the book has moved on. */
export function myBookButton(t: Translator<'reading'>, bookId: string): InlineKeyboardButton {
  return MY_BOOK.with(`${SHELF_ICONS.want} ${t('shelfAndRating')}`, bookId);
}
