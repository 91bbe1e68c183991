import { MAX_REASON_LENGTH, type WishDetails } from '@anaquel/contracts';
import { Access, readPage } from '@anaquel/platform';
import { WishAnswers, Wishes } from '@anaquel/shelves';
import { Action, Command, Ctx, Hears, Update } from 'nestjs-telegraf';
import type { Context } from 'telegraf';
import type { BotContext } from '../handling/bot-context';
import { InMenu, OnlyIn } from '../handling/decorators';
import { cut } from '../messages/text';
import type { View } from '../messages/view';
import { ASK_REASON, DECLINE_WISH, WISH_CARD, WISH_QUEUE } from './buttons';
import { queueView, reasonPrompt, repliedWish, wishCard } from './wish-views';

const PAGE_SIZE = 10;

function isReason(text: string, ctx: Pick<Context, 'message'>): RegExpExecArray | null {
  return text.startsWith('/') ? null : repliedWish(ctx, DECLINE_WISH);
}

/** The admins' queue of wishes. */
@Update()
@Access('admin')
@OnlyIn('private')
export class WishQueueUpdate {
  constructor(
    private readonly wishes: Wishes,
    private readonly answers: WishAnswers,
  ) {}

  @Command('wishes')
  @InMenu('wishes', (t) => t('admin.command'))
  async list(@Ctx() ctx: BotContext): Promise<void> {
    await ctx.say(await this.queue(ctx, 1));
  }

  @Action(WISH_QUEUE.trigger)
  async turn(@Ctx() ctx: BotContext): Promise<void> {
    const page = Number(ctx.fields[0]);
    await (page > 0 ? ctx.edit(await this.queue(ctx, page)) : this.list(ctx));
  }

  @Action(WISH_CARD.trigger)
  async show(@Ctx() ctx: BotContext): Promise<void> {
    const [wish, t] = [this.openWish(ctx), await ctx.translator('wishes')];
    await (wish ? ctx.edit(wishCard(wish, t)) : ctx.tell(t('admin.closed')));
  }

  @Action(ASK_REASON.trigger)
  async askReason(@Ctx() ctx: BotContext): Promise<void> {
    const [wish, t] = [this.openWish(ctx), await ctx.translator('wishes')];
    await (wish ? ctx.edit(reasonPrompt(wish, t, ctx.t)) : ctx.tell(t('admin.closed')));
  }

  @Action(DECLINE_WISH.trigger)
  @Hears(isReason)
  async decline(@Ctx() ctx: BotContext): Promise<void> {
    const t = await ctx.translator('wishes');
    const reason = ctx.message && cut(ctx.text ?? '', MAX_REASON_LENGTH);
    const outcome = this.answers.decline(Number(ctx.fields[0]), reason);
    await ctx.edit({
      text: t(outcome === 'done' ? 'admin.told' : 'admin.closed'),
      buttons: [[WISH_QUEUE.with(t('admin.title'), 1)]],
    });
  }

  private openWish(ctx: BotContext): WishDetails | null {
    const wish = this.wishes.get(Number(ctx.fields[0]));
    return wish?.status === 'open' ? wish : null;
  }

  private async queue(ctx: BotContext, asked: number): Promise<View> {
    const page = await readPage(asked, PAGE_SIZE, (window) =>
      this.wishes.page({ status: 'open', ...window }),
    );
    return queueView(page, await ctx.translator('wishes'), ctx.t);
  }
}
