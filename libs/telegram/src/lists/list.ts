import type { Page } from '@anaquel/contracts';
import type { PageWindow } from '@anaquel/platform';
import type { InlineKeyboardButton } from 'telegraf/types';
import type { BotContext } from '../handling/bot-context';
import type { Text } from '../messages/text';
import type { Keyboard } from '../messages/view';
import { LIST } from '../readers/buttons';
import type { Narrowing } from './narrowing';

/** Each kind of list, and its letter in a button's data. Letters live on in old chats. */
export const LIST_CODES = {
  search: 'q',
  author: 'a',
  series: 's',
  tag: 't',
  new: 'n',
  best: 'b',
  editions: 'e',
  similar: 'm',
  favorites: 'f',
  history: 'h',
  shelf: 'r',
  curated: 'c',
  curatedNames: 'C',
  authorNames: 'A',
  seriesNames: 'S',
  seriesOfAuthor: 'R',
  tagNames: 'T',
  subtags: 'U',
} as const;
export type ListKind = keyof typeof LIST_CODES;

export interface ListRequest {
  /** An id or a reader's words; empty for a list that needs none. */
  subject: string;
  narrowing: Narrowing;
  window: PageWindow;
}

/** A numbered paragraph that its number's button opens, or just a button. */
export type Entry = { text: Text; open(label: string): InlineKeyboardButton } | InlineKeyboardButton;

export interface ListPage extends Page<Entry> {
  heading: Text;
  /** What to say instead when the list has nothing. */
  whenEmpty: string;
  /** Before and after the entries' own. */
  buttonsAbove?: Keyboard;
  buttonsBelow?: Keyboard;
  /** Offers to sort it, or keep it to a language or a format. */
  canNarrow?: boolean;
  /** Shown in place of a list that has just been asked for. */
  instead?: () => Promise<void>;
}

export interface ListSource {
  /** Reads a page within `ctx.reader.scope`. */
  read(ctx: BotContext, request: ListRequest): ListPage | Promise<ListPage>;
  pageSize?: number;
  /** Never shown in a group. */
  isPersonal?: boolean;
}

/** A button that opens a list as a new message. */
export function openList(label: string, kind: ListKind, id = ''): InlineKeyboardButton {
  return LIST.with(label, LIST_CODES[kind], 0, id);
}

/** A page of a list that is read whole. */
export function pageOf<Item>(all: Item[], { limit, offset }: PageWindow): Page<Item> {
  return { items: all.slice(offset, offset + limit), nextCursor: all.length > offset + limit ? '' : null };
}

/** The list of something that is no longer there. */
export function goneList({ t }: BotContext): ListPage {
  return { heading: null, items: [], nextCursor: null, whenEmpty: t('list.gone') };
}
