import type { Book } from '@anaquel/catalog';
import { Access } from '@anaquel/platform';
import { BookOfTheMonth, ListedBooks, type ListViewer, ListViewers } from '@anaquel/shelves';
import { Action, Command, Ctx, Update } from 'nestjs-telegraf';
import { classifyFailure } from '../bot-api';
import { authorsOf, DOT, LABEL_LENGTH, LISTED_TITLE_LENGTH } from '../cards/book-text';
import { CHOOSE_FOR_MONTH, CLOSE_POLL, OPEN_POLL } from '../curated-lists/buttons';
import { chosenOn } from '../curated-lists/curated-pages';
import { ListChat, type Words } from '../curated-lists/list-chat';
import type { BotContext } from '../handling/bot-context';
import { InMenu, OnlyIn } from '../handling/decorators';
import { openList } from '../lists/list';
import { bold, cut, italic, lines, paragraphs } from '../messages/text';
import { markupOf, type View } from '../messages/view';
import { BOOK } from '../readers/buttons';

/** Older Bot API servers take no more. */
const MAX_OPTIONS = 10;
const OPTION_LENGTH = 100;

/** The number tells two editions of one title apart. */
function optionOf(book: Book, index: number): string {
  return cut(`${index + 1}. ${[book.title, authorsOf(book)].filter(Boolean).join(DOT)}`, OPTION_LENGTH);
}

/** A group's book of the month, and the poll that chooses it. */
@Update()
@Access('reader')
@OnlyIn('group')
export class MonthUpdate {
  constructor(
    private readonly chat: ListChat,
    private readonly month: BookOfTheMonth,
    private readonly books: ListedBooks,
    private readonly viewers: ListViewers,
  ) {}

  @Command('month')
  @InMenu('curated', (t) => t('chat.commands.month'))
  show(@Ctx() ctx: BotContext): Promise<void> {
    return this.chat.answer(ctx, (viewer, t) => ctx.say(this.view(ctx, viewer, t)));
  }

  @Action(CHOOSE_FOR_MONTH.trigger)
  choose(@Ctx() ctx: BotContext): Promise<void> {
    return this.chat.answer(ctx, (viewer, t) => {
      this.month.choose(viewer, ctx.fields[0] ?? '');
      return ctx.edit(this.view(ctx, viewer, t));
    });
  }

  @Action(OPEN_POLL.trigger)
  openPoll(@Ctx() ctx: BotContext): Promise<void> {
    return this.chat.answer(ctx, async (viewer, t) => {
      const open = this.month.openPoll(viewer);
      if (open)
        return ctx.say({ text: t('month.isOpen'), buttons: [[CLOSE_POLL.with(t('month.close'), open)]] });
      const { items } = this.books.page(viewer, ctx.fields[0] ?? '', { limit: MAX_OPTIONS });
      const books = items.map(({ book }) => book);
      if (books.length < 2) return ctx.tell(t('month.tooFew'));
      const { chatId, threadId } = ctx.address;
      const poll = await ctx.telegram.callApi('sendPoll', {
        chat_id: chatId,
        message_thread_id: threadId,
        question: t('month.question'),
        options: books.map(optionOf),
        reply_markup: markupOf([[CLOSE_POLL.with(t('month.close'))]]),
      });
      this.month.pollOpened(viewer, poll.message_id, books);
    });
  }

  @Action(CLOSE_POLL.trigger)
  closePoll(@Ctx() ctx: BotContext): Promise<void> {
    return this.chat.answer(ctx, async (closer, t) => {
      const viewer = this.viewers.forWholeGroup(closer);
      const tapped = Number(ctx.fields[0] ?? ctx.callbackQuery?.message?.message_id);
      if (tapped !== this.month.openPoll(viewer)) return ctx.tell(t('month.gone'));
      const votes = await this.countVotes(ctx, tapped);
      const leaders = this.month.pollClosed(viewer, votes ?? []);
      if (!votes) return ctx.tell(t('month.gone'));
      if (!leaders[0]) return ctx.say(votes.some(Boolean) ? ctx.t('list.gone') : t('month.noVotes'));
      if (leaders.length > 1) {
        const buttons = leaders.map(({ id, title }) => [CHOOSE_FOR_MONTH.with(cut(title, LABEL_LENGTH), id)]);
        return ctx.say({ text: t('month.tie'), buttons });
      }
      this.month.choose(viewer, leaders[0].id);
      await ctx.say(this.view(ctx, viewer, t));
    });
  }

  /** Stops the poll. Null if it was deleted or is closed already. */
  private async countVotes(ctx: BotContext, messageId: number): Promise<number[] | null> {
    try {
      return (await ctx.stopPoll(messageId)).options.map(({ voter_count }) => voter_count);
    } catch (error) {
      if (classifyFailure(error).kind !== 'rejected') throw error;
      return null;
    }
  }

  private view(ctx: BotContext, viewer: ListViewer, t: Words): View {
    const current = this.month.current(viewer);
    if (!current) return { text: t('month.none') };
    const { book, note, listId } = current;
    return {
      text: paragraphs(
        `🏆 ${t('month.current')}`,
        lines(bold(cut(book.title, LISTED_TITLE_LENGTH)), authorsOf(book), note && italic(note)),
        chosenOn(ctx, t, current),
      ),
      buttons: [[BOOK.with(ctx.t('card.open'), book.id)], [openList(t('month.list'), 'curated', listId)]],
    };
  }
}
