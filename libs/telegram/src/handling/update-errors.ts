import { messageOf } from '@anaquel/platform';
import { Injectable, Logger } from '@nestjs/common';
import { classifyFailure } from '../bot-api';
import type { BotContext } from './bot-context';
import { UpdateAccess, UpdateRefused } from './update-access';

/** Answers whatever a handler throws, so that nobody is left in silence. */
@Injectable()
export class UpdateErrors {
  count = 0;
  private readonly logger = new Logger('Telegram');

  constructor(private readonly access: UpdateAccess) {}

  /** Never rejects. */
  async answer(ctx: BotContext, error: unknown): Promise<void> {
    try {
      await (error instanceof UpdateRefused ? this.access.explain(ctx, error) : this.apologize(ctx, error));
    } catch (second) {
      this.logger.warn(`Could not answer chat ${ctx.address.chatId}: ${messageOf(second)}`);
    }
  }

  private async apologize(ctx: BotContext, error: unknown): Promise<void> {
    // A reader who blocked the bot, or a group that removed it, is no fault and cannot be told.
    if (classifyFailure(error).kind === 'chat-closed') return;
    this.count++;
    this.logger.error(`Could not handle update ${ctx.update.update_id} of chat ${ctx.address.chatId}`, error);
    if (ctx.message ?? ctx.callbackQuery) await ctx.tell((await ctx.translator('bot'))('apology'));
  }
}
