import { Injectable } from '@nestjs/common';
import { InjectBot } from 'nestjs-telegraf';
import { Telegraf } from 'telegraf';
import type { Update, UserFromGetMe } from 'telegraf/types';
import { BotApi } from './bot-api';
import type { BotContext, Ticket } from './bot-context';
import { Failures } from './failures';
import { Router } from './router';

/** Runs updates through telegraf, which is never launched: intake is ours. */
@Injectable()
export class Dispatcher {
  private readonly tickets = new WeakMap<Update, Ticket>();

  constructor(
    @InjectBot() private readonly bot: Telegraf<BotContext>,
    api: BotApi,
    failures: Failures,
  ) {
    // nestjs-telegraf stops the bot on shutdown, and one that was not launched would throw.
    bot.stop = () => undefined;
    Object.assign(bot.context, { telegram: api });
    // Reached by time-outs and fallbacks; the filter answers for handlers.
    bot.catch((error, ctx) => failures.answer(ctx, error));
    const router = new Router();
    Object.assign(bot, { route: router.add.bind(router) });
    // Handlers are registered once every provider exists, so this runs first.
    bot.use(async (ctx, next) => {
      ctx.ticket = this.tickets.get(ctx.update) ?? {};
      await router.run(ctx, next);
      await ctx.toast();
    });
  }

  /** Must come before the first update: telegraf would otherwise ask, and remember a failure for good. */
  introduce(me: UserFromGetMe): void {
    this.bot.botInfo = me;
  }

  /** Sets what happens to updates that no module's handler took. Call it after all modules have started. */
  fallBackTo(handler: (ctx: BotContext) => Promise<void>): void {
    this.bot.use(handler);
  }

  /** Never rejects. */
  handle(update: Update, ticket: Ticket): Promise<void> {
    this.tickets.set(update, ticket);
    return this.bot.handleUpdate(update);
  }
}
