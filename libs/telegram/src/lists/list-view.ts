import type { InlineKeyboardButton } from 'telegraf/types';
import { LABEL_LENGTH } from '../cards/book-text';
import type { BotContext } from '../handling/bot-context';
import { bold, cut, lines, paragraphs, type Text } from '../messages/text';
import { inRows, type Keyboard, type View } from '../messages/view';
import { LIST } from '../readers/buttons';

export const PAGE_SIZE = 5;
/** The catalogue skips a thousand results at most. */
export const LAST_PAGE = 200;
const NAME_LENGTH = 120;

/** Each kind of list, and its letter in a button's data. */
export const LIST_CODES = {
  search: 'q',
  author: 'a',
  series: 's',
  new: 'n',
  favorites: 'f',
  history: 'h',
  authorNames: 'A',
  seriesNames: 'S',
} as const;
export type ListKind = keyof typeof LIST_CODES;

export interface Entry {
  name: string;
  details: Text;
  open(label: string): InlineKeyboardButton;
}

export interface ListPage {
  heading: Text;
  entries: Entry[];
  hasMore: boolean;
  /** What to say instead when the list has nothing. */
  whenEmpty: string;
  buttons?: Keyboard;
  /** What its subject can be followed as. */
  followable?: 'author' | 'series' | 'search';
}

/** A button that opens a list as a new message. */
export function openList(label: string, kind: ListKind, id: string): InlineKeyboardButton {
  return LIST.with(label, LIST_CODES[kind], 0, id);
}

export function listView(
  { t }: BotContext,
  { heading, entries, hasMore, buttons = [] }: ListPage,
  page: number,
  turnTo: (label: string, page: number) => InlineKeyboardButton,
): View {
  const number = (index: number): string => `${(page - 1) * PAGE_SIZE + index + 1}. `;
  const paging = [
    page > 1 && turnTo(`‹ ${t('list.previous')}`, page - 1),
    hasMore && page < LAST_PAGE && turnTo(`${t('list.next')} ›`, page + 1),
  ].filter((button) => button !== false);
  return {
    text: paragraphs(
      heading,
      ...entries.map(({ name, details }, index) =>
        lines([number(index), bold(cut(name, NAME_LENGTH))], details),
      ),
    ),
    buttons: [
      ...inRows(
        entries.map((entry, index) => entry.open(cut(number(index) + entry.name, LABEL_LENGTH))),
        1,
      ),
      paging,
      ...buttons,
    ],
  };
}
