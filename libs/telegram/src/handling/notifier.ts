import { BotIdentity, messageOf } from '@anaquel/platform';
import { Injectable, Logger } from '@nestjs/common';
import { PacedTelegram } from '../bot-api';
import type { Text } from '../messages/text';
import { asMessage, type View } from '../messages/view';

/** Writes to a chat other than the one being answered. A failure is logged, never thrown. */
@Injectable()
export class Notifier {
  private readonly logger = new Logger('Telegram');

  constructor(
    private readonly telegram: PacedTelegram,
    private readonly identity: BotIdentity,
  ) {}

  /** The message's id, or null if it was not sent. */
  async send(chatId: number, content: View | Text): Promise<number | null> {
    if (this.identity.id === null) return null;
    try {
      return (await this.telegram.callApi('sendMessage', { chat_id: chatId, ...asMessage(content) }))
        .message_id;
    } catch (error) {
      this.logger.warn(`Could not write to chat ${chatId}: ${messageOf(error)}`);
      return null;
    }
  }
}
