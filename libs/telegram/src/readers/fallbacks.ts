import { RateLimiter } from '@anaquel/platform';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { InjectBot } from 'nestjs-telegraf';
import { Telegraf } from 'telegraf';
import type { Message } from 'telegraf/types';
import type { BotContext } from '../handling/bot-context';
import { UpdateAccess } from '../handling/update-access';
import { Lists } from '../lists/lists';
import { Welcome } from '../menus/welcome';

/** What a person can send on purpose, as against notices such as a pinned message. */
const ATTACHMENTS = [
  'sticker',
  'photo',
  'voice',
  'video',
  'video_note',
  'audio',
  'document',
  'contact',
  'location',
  'poll',
  'dice',
];

/** Answers what no module's handler took. */
@Injectable()
export class Fallbacks implements OnApplicationBootstrap {
  /** An album arrives as one update for each picture, and needs one answer. */
  private readonly albums = new RateLimiter(1, 1 / 10);

  constructor(
    @InjectBot() private readonly bot: Telegraf<BotContext>,
    private readonly access: UpdateAccess,
    private readonly welcome: Welcome,
    private readonly lists: Lists,
  ) {}

  /** By now every module's handlers are registered, so this comes last. */
  onApplicationBootstrap(): void {
    this.bot.use((ctx) => this.answer(ctx));
  }

  private async answer(ctx: BotContext): Promise<void> {
    const respond = ctx.message
      ? this.responseTo(ctx, ctx.message)
      : ctx.callbackQuery && (() => ctx.tell(ctx.t('expiredButton')));
    if (!respond) return;
    await this.access.check(ctx, { level: 'reader' });
    await respond();
  }

  private responseTo(ctx: BotContext, message: Message): (() => Promise<void>) | null {
    const command = ctx.typedCommand;
    if (command) {
      // In a group, a command that names no bot may be meant for another.
      const isUnaddressed = ctx.inGroup && !command.addressee && command.name !== 'start';
      if (ctx.namesAnotherBot || isUnaddressed) return null;
      return () => (command.name === 'start' ? this.welcome.greet(ctx) : ctx.say(ctx.t('unknownCommand')));
    }
    // What a reader sends through inline mode is the bot's own result.
    if (ctx.inGroup || ('via_bot' in message && message.via_bot?.id === ctx.botInfo.id)) return null;
    if ('text' in message) return () => this.lists.show(ctx, 'search', message.text.trim());
    if ('media_group_id' in message && !this.albums.allows(message.chat.id)) return null;
    return ATTACHMENTS.some((kind) => kind in message) ? () => ctx.say(ctx.t('onlyText')) : null;
  }
}
