import { translator } from '@anaquel/i18n';
import type { Caller } from '@anaquel/platform';
import { type News, NewsSender } from '@anaquel/shelves';
import { Global, Injectable, Logger, Module } from '@nestjs/common';
import { classifyFailure, PacedTelegram } from '../bot-api';
import { BotModule } from '../bot.module';
import { asMessage } from '../messages/view';
import { newsView } from './news-view';

/** Failures that say nothing about this reader's chat. */
const PASSING = ['flood', 'unreachable', 'unauthorized'];

@Injectable()
class TelegramNews implements NewsSender {
  private readonly logger = new Logger('Follows');

  constructor(private readonly telegram: PacedTelegram) {}

  async send(
    { readerId, chatId, locale }: Caller & { chatId: number },
    news: News,
  ): Promise<'done' | 'later'> {
    const view = newsView(news, await translator(locale, 'devices'));
    try {
      await this.telegram.callApi('sendMessage', { chat_id: chatId, ...asMessage(view) });
      return 'done';
    } catch (error) {
      const { kind, detail } = classifyFailure(error);
      this.logger.warn(`Could not tell reader ${readerId} of new books: ${detail}`);
      return PASSING.includes(kind) ? 'later' : 'done';
    }
  }
}

/** Plugs the Bot API into the shelves module's port. */
@Global()
@Module({
  imports: [BotModule],
  providers: [{ provide: NewsSender, useClass: TelegramNews }],
  exports: [NewsSender],
})
export class TelegramNewsModule {}
