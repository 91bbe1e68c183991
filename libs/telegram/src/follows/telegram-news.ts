import { translator } from '@anaquel/i18n';
import type { Caller } from '@anaquel/platform';
import { type DeclinedWish, type News, NewsSender } from '@anaquel/shelves';
import { Global, Injectable, Logger, Module } from '@nestjs/common';
import { classifyFailure, isPassing, PacedTelegram } from '../bot-api';
import { BotModule } from '../bot.module';
import { asMessage, type View } from '../messages/view';
import { declineView, newsView } from './news-view';

type Reader = Caller & { chatId: number };

@Injectable()
class TelegramNews implements NewsSender {
  private readonly logger = new Logger('Follows');

  constructor(private readonly telegram: PacedTelegram) {}

  async send(reader: Reader, news: News): Promise<'done' | 'later'> {
    return this.write(reader, newsView(news, await translator(reader.locale, 'devices')));
  }

  async sendDecline(reader: Reader, wish: DeclinedWish): Promise<'done' | 'later'> {
    return this.write(reader, declineView(wish, await translator(reader.locale, 'wishes')));
  }

  private async write({ readerId, chatId }: Reader, view: View): Promise<'done' | 'later'> {
    try {
      await this.telegram.callApi('sendMessage', { chat_id: chatId, ...asMessage(view) });
      return 'done';
    } catch (error) {
      const failure = classifyFailure(error);
      this.logger.warn(`Could not tell reader ${readerId} of new books: ${failure.detail}`);
      return isPassing(failure) ? 'later' : 'done';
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
