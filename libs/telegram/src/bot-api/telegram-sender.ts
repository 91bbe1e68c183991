import { type ChatAddress, type DocumentUpload, type Notice, SendError, Sender } from '@anaquel/delivery';
import type { Settings } from '@anaquel/platform';
import type { Opts } from 'telegraf/types';
import { GET_BOOK } from '../readers/buttons';
import { BotApi, type CallOptions, type Method, type Result } from './bot-api';
import { classifyFailure } from './classify-failure';

const CLOUD_UPLOAD_LIMIT = 50_000_000;
const OWN_SERVER_UPLOAD_LIMIT = 2_000_000_000;
const SILENCE_SECONDS = 60;

function addressOf({ chatId, threadId }: ChatAddress): object {
  return { chat_id: chatId, message_thread_id: threadId };
}

export class TelegramSender extends Sender {
  readonly uploadLimit: number;
  private readonly api: BotApi;

  constructor(settings: Settings) {
    super();
    this.uploadLimit = settings.TELEGRAM_LOCAL_API ? OWN_SERVER_UPLOAD_LIMIT : CLOUD_UPLOAD_LIMIT;
    this.api = new BotApi(settings);
  }

  async upload(to: ChatAddress, document: DocumentUpload, signal: AbortSignal): Promise<string | null> {
    const { name, mediaType, size, content, thumbnail, caption } = document;
    const fields = { ...addressOf(to), caption, disable_content_type_detection: true };
    const files = {
      thumbnail: thumbnail ? { name: 'cover.jpg', mediaType: 'image/jpeg', content: thumbnail } : undefined,
      document: { name, mediaType, content: { size, chunks: content } },
    };
    const message: Partial<Result<'sendDocument'>> = await this.call('sendDocument', fields, {
      files,
      signal,
    });
    return message.document?.file_id ?? null;
  }

  async sendStored(to: ChatAddress, fileId: string, caption: string): Promise<void> {
    await this.call('sendDocument', { ...addressOf(to), document: fileId, caption });
  }

  async sendNotice(
    to: ChatAddress,
    { text, link, files }: Notice,
    options?: { silent: boolean },
  ): Promise<number> {
    const buttons = link
      ? [{ text: link.label, url: link.url }]
      : files
          ?.filter(({ bookId, format }) => GET_BOOK.fits(bookId, format))
          .map(({ label, bookId, format }) => GET_BOOK.with(`⬇️ ${label}`, bookId, format));
    const message = await this.call('sendMessage', {
      ...addressOf(to),
      text,
      link_preview_options: { is_disabled: true },
      disable_notification: options?.silent,
      reply_markup: buttons && { inline_keyboard: buttons.map((button) => [button]) },
    });
    return message.message_id;
  }

  async editNotice(chatId: number, messageId: number, text: string): Promise<void> {
    await this.call('editMessageText', {
      chat_id: chatId,
      message_id: messageId,
      text,
      link_preview_options: { is_disabled: true },
    });
  }

  async deleteNotice(chatId: number, messageId: number): Promise<void> {
    await this.call('deleteMessage', { chat_id: chatId, message_id: messageId });
  }

  async showUploading(to: ChatAddress): Promise<void> {
    await this.call('sendChatAction', { ...addressOf(to), action: 'upload_document' });
  }

  async ping(): Promise<void> {
    await this.call('getMe', {});
  }

  private call<Name extends Method>(
    method: Name,
    fields: Partial<Opts<Name>>,
    options?: CallOptions,
  ): Promise<Result<Name>> {
    return this.api
      .call(method, fields, { ...options, silenceSeconds: SILENCE_SECONDS })
      .catch((error: unknown) => {
        throw new SendError(classifyFailure(error));
      });
  }
}
