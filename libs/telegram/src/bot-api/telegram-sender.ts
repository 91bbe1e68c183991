import { type ChatAddress, type DocumentUpload, type Notice, SendError, Sender } from '@anaquel/delivery';
import type { Settings } from '@anaquel/platform';
import { Telegram } from 'telegraf';
import type { Message } from 'telegraf/types';
import { classifyFailure } from './classify-failure';
import { multipartCall } from './multipart-call';

const CLOUD_UPLOAD_LIMIT = 50_000_000;
const OWN_SERVER_UPLOAD_LIMIT = 2_000_000_000;
const CALL_TIMEOUT_MS = 60_000;

type CallApi = (method: string, payload: object, options: { signal: AbortSignal }) => Promise<unknown>;

function addressOf({ chatId, threadId }: ChatAddress): object {
  return { chat_id: chatId, message_thread_id: threadId };
}

function fail(error: unknown): never {
  throw new SendError(classifyFailure(error));
}

export class TelegramSender extends Sender {
  readonly uploadLimit: number;
  private readonly callApi: CallApi;

  constructor(private readonly settings: Settings) {
    super();
    this.uploadLimit = settings.TELEGRAM_LOCAL_API ? OWN_SERVER_UPLOAD_LIMIT : CLOUD_UPLOAD_LIMIT;
    const apiRoot = `${settings.TELEGRAM_API_ROOT}/`;
    const telegram = new Telegram(settings.TELEGRAM_BOT_TOKEN ?? '', { apiRoot, webhookReply: false });
    this.callApi = telegram.callApi.bind(telegram) as unknown as CallApi;
  }

  async upload(to: ChatAddress, document: DocumentUpload, signal: AbortSignal): Promise<string | null> {
    const { name, mediaType, size, content, thumbnail, caption } = document;
    const message = await multipartCall<Partial<Message.DocumentMessage>>(this.settings, {
      method: 'sendDocument',
      fields: { ...addressOf(to), caption, disable_content_type_detection: true },
      files: {
        thumbnail: thumbnail ? { name: 'cover.jpg', mediaType: 'image/jpeg', content: thumbnail } : undefined,
        document: { name, mediaType, content: { size, chunks: content } },
      },
      signal,
    }).catch(fail);
    return message.document?.file_id ?? null;
  }

  async sendStored(to: ChatAddress, fileId: string, caption: string): Promise<void> {
    await this.call('sendDocument', { ...addressOf(to), document: fileId, caption });
  }

  async sendNotice(to: ChatAddress, { text, link }: Notice, options?: { silent: boolean }): Promise<number> {
    const message = await this.call('sendMessage', {
      ...addressOf(to),
      text,
      link_preview_options: { is_disabled: true },
      disable_notification: options?.silent,
      reply_markup: link && { inline_keyboard: [[{ text: link.label, url: link.url }]] },
    });
    return (message as Message).message_id;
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

  private call(method: string, payload: object): Promise<unknown> {
    return this.callApi(method, payload, { signal: AbortSignal.timeout(CALL_TIMEOUT_MS) }).catch(fail);
  }
}
