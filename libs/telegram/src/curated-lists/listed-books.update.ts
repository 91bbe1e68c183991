import { Catalog } from '@anaquel/catalog';
import { MAX_LIST_NOTE_LENGTH } from '@anaquel/contracts';
import { Access, readPage } from '@anaquel/platform';
import { CuratedLists, ListedBooks, type ListViewer } from '@anaquel/shelves';
import { Action, Command, Ctx, Update } from 'nestjs-telegraf';
import { LABEL_LENGTH } from '../cards/book-text';
import type { BotContext } from '../handling/bot-context';
import { LIST_CODES } from '../lists/list';
import { pagerButtons } from '../messages/pager';
import { cut, paragraphs } from '../messages/text';
import { ticked, type View } from '../messages/view';
import { LIST } from '../readers/buttons';
import { CHOOSE_FOR_MONTH, CHOOSE_LIST, EDIT_LIST, MOVE_LISTED, TOGGLE_LISTED } from './buttons';
import { labelOf } from './curated-pages';
import { ListChat, type Words } from './list-chat';

const PAGE_SIZE = 8;

/** Puts books in curated lists, and orders, annotates and removes them. */
@Update()
@Access('reader')
export class ListedBooksUpdate {
  constructor(
    private readonly chat: ListChat,
    private readonly lists: CuratedLists,
    private readonly books: ListedBooks,
    private readonly catalog: Catalog,
  ) {}

  @Action(CHOOSE_LIST.trigger)
  choose(@Ctx() ctx: BotContext): Promise<void> {
    return this.chat.answer(ctx, async (viewer, t) => {
      const view = await this.choices(ctx, viewer, t);
      await (Number(ctx.fields[1]) > 0 ? ctx.edit(view) : ctx.say(view));
    });
  }

  @Action(TOGGLE_LISTED.trigger)
  toggle(@Ctx() ctx: BotContext): Promise<void> {
    const [bookId = '', , id = '', adds] = ctx.fields;
    return this.chat.answer(ctx, async (viewer, t) => {
      if (adds === '1') {
        this.books.put(viewer, id, bookId);
        await ctx.toast(t('chat.added'));
      } else this.books.remove(viewer, id, bookId);
      await ctx.edit(await this.choices(ctx, viewer, t));
    });
  }

  @Command('listnote')
  note(@Ctx() ctx: BotContext): Promise<void> {
    return this.chat.answer(ctx, (viewer, t) => {
      if (ctx.argument.length > MAX_LIST_NOTE_LENGTH)
        return ctx.say(t('refused.too-long', { limit: MAX_LIST_NOTE_LENGTH }));
      const book = ctx.argument && this.books.noteLastAdded(viewer, ctx.argument);
      return ctx.say(book ? t('chat.noted', { title: cut(book.title, LABEL_LENGTH) }) : t('chat.howToNote'));
    });
  }

  @Action(EDIT_LIST.trigger)
  edit(@Ctx() ctx: BotContext): Promise<void> {
    return this.chat.answer(ctx, (viewer, t) => this.showEditor(ctx, viewer, t));
  }

  @Action(MOVE_LISTED.trigger)
  move(@Ctx() ctx: BotContext): Promise<void> {
    const [id = '', , bookId = '', position] = ctx.fields;
    return this.chat.answer(ctx, (viewer, t) => {
      if (position === undefined) this.books.remove(viewer, id, bookId);
      else this.books.put(viewer, id, bookId, { position: Number(position) });
      return this.showEditor(ctx, viewer, t);
    });
  }

  private async choices(ctx: BotContext, viewer: ListViewer, t: Words): Promise<View> {
    const [bookId = '', asked] = ctx.fields;
    const book = this.catalog.book(ctx.reader.scope, bookId);
    if (!book) return { text: ctx.t('card.gone') };
    const page = await readPage(asked, PAGE_SIZE, (window) =>
      this.lists.page(viewer, { ...window, book: book.id }),
    );
    const rows = page.items.map((list) => {
      const label = ticked(labelOf(list), list.hasBook === true);
      return [TOGGLE_LISTED.with(label, book.id, page.number, list.id, list.hasBook ? 0 : 1)];
    });
    return {
      text: paragraphs(
        rows.length > 0 ? t('chat.choose', { title: cut(book.title, LABEL_LENGTH) }) : t('noneHint'),
        t('chat.howToStart'),
      ),
      buttons: [
        ...rows,
        pagerButtons(ctx, page, (label, number) => CHOOSE_LIST.with(label, book.id, number)),
        ctx.inGroup ? [CHOOSE_FOR_MONTH.with(`🏆 ${t('month.choose')}`, book.id)] : [],
      ],
    };
  }

  private async showEditor(ctx: BotContext, viewer: ListViewer, t: Words): Promise<void> {
    const [id = '', asked] = ctx.fields;
    const { name, canManage } = await this.lists.get(viewer, id);
    if (!canManage) return ctx.tell(t('refused.list-not-yours'));
    const page = await readPage(asked, PAGE_SIZE, (window) => this.books.page(viewer, id, window));
    const rows = page.items.map(({ book }, index) => [
      MOVE_LISTED.with(
        `↑ ${cut(book.title, LABEL_LENGTH)}`,
        id,
        page.number,
        book.id,
        Math.max(page.offset + index - 1, 0),
      ),
      MOVE_LISTED.with('✕', id, page.number, book.id),
    ]);
    await ctx.edit({
      text: t('chat.editing', { name }),
      buttons: [
        ...rows,
        pagerButtons(ctx, page, (label, number) => EDIT_LIST.with(label, id, number)),
        [LIST.with(t('done'), LIST_CODES.curated, 1, id)],
      ],
    });
  }
}
