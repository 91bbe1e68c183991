import { BotIdentity } from '@anaquel/platform';
import { Injectable, Logger } from '@nestjs/common';
import { classifyFailure, PacedTelegram } from '../bot-api';
import type { Text } from '../messages/text';
import { asMessage, type View } from '../messages/view';
import { isNotModified } from './bot-context';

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
      this.warn(chatId, error);
      return null;
    }
  }

  async edit(chatId: number, messageId: number, content: View | Text): Promise<void> {
    if (this.identity.id === null) return;
    await this.telegram
      .callApi('editMessageText', { chat_id: chatId, message_id: messageId, ...asMessage(content) })
      .catch((error: unknown) => isNotModified(error) || this.warn(chatId, error));
  }

  private warn(chatId: number, error: unknown): void {
    this.logger.warn(`Could not write to chat ${chatId}: ${classifyFailure(error).detail}`);
  }
}
