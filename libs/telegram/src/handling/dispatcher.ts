import { Injectable } from '@nestjs/common';
import { InjectBot } from 'nestjs-telegraf';
import { Telegraf } from 'telegraf';
import type { Update, UserFromGetMe } from 'telegraf/types';
import { PacedTelegram } from '../bot-api';
import type { BotContext, IntakeInfo } from './bot-context';
import { UpdateErrors } from './update-errors';

/** Runs updates through telegraf. It is never launched, because its polling finishes each batch before the next. */
@Injectable()
export class Dispatcher {
  private readonly infos = new WeakMap<Update, IntakeInfo>();

  constructor(
    @InjectBot() private readonly bot: Telegraf<BotContext>,
    telegram: PacedTelegram,
    errors: UpdateErrors,
  ) {
    // nestjs-telegraf stops the bot on shutdown, and one that was not launched would throw.
    bot.stop = () => undefined;
    Object.assign(bot.context, { telegram });
    bot.catch((error, ctx) => errors.answer(ctx, error));
    // Handlers are registered once every provider exists, so this runs first.
    bot.use(async (ctx, next) => {
      ctx.intake = this.infos.get(ctx.update) ?? {};
      // Phones capitalize what people type, and telegraf matches commands by case.
      if (ctx.typedCommand && ctx.message && 'text' in ctx.message) {
        ctx.message.text = ctx.message.text.replace(/^\/\w+/, `/${ctx.typedCommand.name}`);
      }
      await next();
      await ctx.toast();
    });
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
}
