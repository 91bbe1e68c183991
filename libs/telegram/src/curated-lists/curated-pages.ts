import { type CuratedList, listSharingSchema } from '@anaquel/contracts';
import { isRefusal, mapPage } from '@anaquel/platform';
import { CuratedLists, ListedBooks, type NotedBook } from '@anaquel/shelves';
import { Injectable } from '@nestjs/common';
import { authorsOf, DOT, LABEL_LENGTH } from '../cards/book-text';
import type { BotContext } from '../handling/bot-context';
import { entryWith } from '../lists/book-entry';
import { goneList, type ListPage, type ListRequest, openList } from '../lists/list';
import { bold, cut, italic, joined, lines, paragraphs } from '../messages/text';
import { type Keyboard, ticked } from '../messages/view';
import { DELETE_LIST, EDIT_LIST, LIST_LINK, OPEN_POLL, SHARE_LIST } from './buttons';
import { ListChat, type Words } from './list-chat';

export function labelOf({ name, by }: CuratedList): string {
  return cut(by ? name + DOT + by : name, LABEL_LENGTH);
}

export function chosenOn({ locale }: BotContext, t: Words, { addedAt }: NotedBook): string {
  return t('month.chosenOn', { date: addedAt.toLocaleDateString(locale, { dateStyle: 'long' }) });
}

function keepersButtons(ctx: BotContext, t: Words, list: CuratedList): Keyboard {
  const { id, kind, sharing, books } = list;
  const sharings = kind === 'reader' ? listSharingSchema.options : [];
  return [
    ...sharings.map((value) => [
      SHARE_LIST.with(ticked(t(`sharing.${value}`), value === sharing), id, value),
    ]),
    kind === 'group' && ctx.inGroup && books > 1 ? [OPEN_POLL.with(`🗳 ${t('month.vote')}`, id)] : [],
    [...(books > 0 ? [EDIT_LIST.with(t('edit'), id, 1)] : []), DELETE_LIST.with(t('delete'), id)],
  ];
}

/** Curated lists and their books, as pages of the chat. */
@Injectable()
export class CuratedPages {
  constructor(
    private readonly chat: ListChat,
    private readonly lists: CuratedLists,
    private readonly books: ListedBooks,
  ) {}

  async all(ctx: BotContext, { window }: ListRequest): Promise<ListPage> {
    const t = await ctx.translator('curated');
    return {
      heading: paragraphs(bold(t('title')), t('chat.howToStart')),
      whenEmpty: `${t('noneHint')} ${t('chat.howToStart')}`,
      ...mapPage(await this.lists.page(await this.chat.viewerOf(ctx), window), (list) =>
        openList(`${labelOf(list)} (${list.books})`, 'curated', list.id),
      ),
    };
  }

  async one(ctx: BotContext, { subject, window }: ListRequest): Promise<ListPage> {
    const t = await ctx.translator('curated');
    const viewer = await this.chat.viewerOf(ctx);
    let list: CuratedList;
    try {
      list = await this.lists.get(viewer, subject);
    } catch (error) {
      if (!isRefusal(error, 'list-not-found')) throw error;
      return { ...goneList(ctx), whenEmpty: t('refused.list-not-found') };
    }
    // A group shares one message, so its admins' buttons are there for whoever taps.
    const hasButtons = list.canManage || (ctx.inGroup && list.kind !== 'reader');
    const buttons = hasButtons ? keepersButtons(ctx, t, list) : [];
    return {
      heading: lines(
        joined(DOT, [bold(list.name), list.by, ctx.t('list.books', { count: list.books })]),
        list.shareId && lines(LIST_LINK.url(ctx.me, list.shareId), italic(t('sharing.hint'))),
      ),
      whenEmpty: `${list.name}\n\n${t('empty')}`,
      [list.books > 0 ? 'buttonsBelow' : 'buttonsAbove']: buttons,
      ...mapPage(this.books.page(viewer, subject, window), (listed) =>
        entryWith(
          listed.book,
          [authorsOf(listed.book), list.kind === 'monthly' && chosenOn(ctx, t, listed)],
          [listed.note && italic(listed.note)],
        ),
      ),
    };
  }
}
