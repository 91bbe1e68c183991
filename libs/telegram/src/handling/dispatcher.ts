import { Injectable } from '@nestjs/common';
import { InjectBot } from 'nestjs-telegraf';
import { Composer, type Middleware, Telegraf } from 'telegraf';
import type { Update, UserFromGetMe } from 'telegraf/types';
import { PacedTelegram } from '../bot-api';
import type { BotContext, IntakeInfo } from './bot-context';
import { UpdateErrors } from './update-errors';

/** Runs updates through telegraf. It is never launched, because its polling finishes each batch before the next. */
@Injectable()
export class Dispatcher {
  private readonly infos = new WeakMap<Update, IntakeInfo>();
  private readonly handlers: Middleware<BotContext>[] = [];

  constructor(
    @InjectBot() private readonly bot: Telegraf<BotContext>,
    telegram: PacedTelegram,
    errors: UpdateErrors,
  ) {
    // nestjs-telegraf stops the bot on shutdown, and one that was not launched would throw.
    bot.stop = () => undefined;
    Object.assign(bot.context, { telegram });
    bot.catch((error, ctx) => errors.answer(ctx, error));
    bot.use(async (ctx) => {
      ctx.intake = this.infos.get(ctx.update) ?? {};
      // Phones capitalize what people type, and telegraf matches commands by case.
      if (ctx.typedCommand && ctx.message && 'text' in ctx.message) {
        ctx.message.text = ctx.message.text.replace(/^\/\w+/, `/${ctx.typedCommand.name}`);
      }
      await this.offerInTurn(ctx);
      await ctx.toast();
    });
    // Handlers are registered once every provider exists. telegraf would nest them, so that a waiting update held
    // promises for each of the hundred that it had passed, and a burst took 700 MB.
    bot.use = (...handlers) => {
      this.handlers.push(...handlers);
      return bot;
    };
  }

  /** Must come before the first update: telegraf would otherwise ask, and remember a failure for good. */
  introduce(me: UserFromGetMe): void {
    this.bot.botInfo = me;
  }

  /** Never rejects. */
  handle(update: Update, info: IntakeInfo): Promise<void> {
    this.infos.set(update, info);
    return this.bot.handleUpdate(update);
  }

  /** Until a handler does not call `next`. Unlike in telegraf, the following one runs once the caller has ended. */
  private async offerInTurn(ctx: BotContext): Promise<void> {
    for (const handler of this.handlers) {
      let passed = false;
      await Composer.unwrap(handler)(ctx, () => Promise.resolve(void (passed = true)));
      if (!passed) return;
    }
  }
}
