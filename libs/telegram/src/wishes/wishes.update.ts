import { MAX_QUERY_LENGTH } from '@anaquel/contracts';
import { Access, isRefusal } from '@anaquel/platform';
import { Wishes } from '@anaquel/shelves';
import { Action, Command, Ctx, Hears, Update } from 'nestjs-telegraf';
import { LABEL_LENGTH } from '../cards/book-text';
import type { BotContext } from '../handling/bot-context';
import { InMenu } from '../handling/decorators';
import { Notifier } from '../handling/notifier';
import { ListSubjects } from '../lists/list-subjects';
import { cut } from '../messages/text';
import { urlButton } from '../messages/view';
import { WISH, WISH_LINK } from './buttons';

/** A reader asks for a book. */
@Update()
@Access('reader')
export class WishesUpdate {
  constructor(
    private readonly wishes: Wishes,
    private readonly subjects: ListSubjects,
    private readonly notifier: Notifier,
  ) {}

  @Action(WISH.trigger)
  async tap(@Ctx() ctx: BotContext): Promise<void> {
    const text = await this.subjects.unpack(ctx, ctx.fields[0] ?? '');
    await (text ? this.ask(ctx, text) : ctx.tell(ctx.t('expiredButton')));
  }

  @Command('wish')
  @InMenu('wishes', (t) => t('reader.command'))
  async command(@Ctx() ctx: BotContext): Promise<void> {
    await this.ask(ctx, ctx.argument);
  }

  @Hears(WISH_LINK.trigger)
  async started(@Ctx() ctx: BotContext): Promise<void> {
    await ctx.say((await ctx.translator('wishes'))('reader.started'));
  }

  private async ask(ctx: BotContext, typed: string): Promise<void> {
    const t = await ctx.translator('wishes');
    let text: string;
    try {
      ({ text } = this.wishes.ask(ctx.reader, cut(typed, MAX_QUERY_LENGTH)));
    } catch (error) {
      if (isRefusal(error, 'no-words')) return ctx.tell(t('reader.usage'));
      if (isRefusal(error, 'too-many-wishes')) return ctx.tell(t('reader.tooMany'));
      throw error;
    }
    const asked = t('reader.asked', { text: cut(text, LABEL_LENGTH) });
    // The answer will go to the private chat, where a bot may write only after the reader has opened it.
    if (!ctx.inGroup || (await this.notifier.send(ctx.reader.readerId, asked)) !== null)
      return ctx.tell(asked);
    const url = WISH_LINK.url(ctx.me, 'group');
    await (ctx.callbackQuery
      ? ctx.toast(undefined, { url })
      : ctx.say({ text: asked, buttons: [[urlButton(ctx.t('openChat'), url)]] }));
  }
}
