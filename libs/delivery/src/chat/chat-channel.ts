import { type Book, Libraries } from '@anaquel/catalog';
import { fileNameOf, FileOpener, fileRefOf, IN_TELEGRAM, type Offer } from '@anaquel/files';
import { Jobs } from '@anaquel/jobs';
import { BotIdentity, Settings } from '@anaquel/platform';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type Channel, failure, type Failure, type Plan } from '../channel';
import type { DeliveryOrder, DeliveryRow } from '../ledger/delivery.entity';
import { bookCaption } from '../texts/caption';
import type { Refused } from '../texts/refusals';
import { ChatJobs, SEND_MESSAGE, UPLOAD_BOOK } from './chat-jobs';
import { FileIdCache } from './file-id-cache';
import { type ChatAddress, Sender } from './sender';

const MESSAGES_AT_ONCE = 32;

/** Only for a row that stands in a chat's line. */
export function chatOf({ chatId, threadId }: DeliveryRow): ChatAddress {
  return { chatId: chatId as number, threadId: threadId ?? undefined };
}

/** Books sent to a Telegram chat: uploaded once, and from then on sent by their `file_id`. */
@Injectable()
export class ChatChannel implements Channel, OnModuleInit {
  readonly destination = 'chat';

  constructor(
    private readonly settings: Settings,
    private readonly bot: BotIdentity,
    private readonly jobs: Jobs,
    private readonly sender: Sender,
    private readonly libraries: Libraries,
    private readonly opener: FileOpener,
    private readonly fileIds: FileIdCache,
  ) {}

  onModuleInit(): void {
    if (this.bot.id === null) return;
    const handlers = new ChatJobs(this.sender, this.opener);
    this.jobs.handle(SEND_MESSAGE, MESSAGES_AT_ONCE, (message) => handlers.send(message));
    this.jobs.handle(UPLOAD_BOOK, this.settings.UPLOAD_CONCURRENCY, (upload, signal) =>
      handlers.upload(upload, signal),
    );
  }

  refusal({ chatId }: DeliveryOrder): Refused | null {
    return chatId === null || this.bot.id === null ? { refused: 'no-chat' } : null;
  }

  plan(row: DeliveryRow, book: Book, offer: Offer): Plan | Failure {
    const { format, source, converted } = offer;
    const to = chatOf(row);
    if (this.fileIds.has(book, offer)) {
      return {
        job: SEND_MESSAGE,
        start: async (run) => {
          const stored = await this.fileIds.current(book, offer);
          if (!stored) return { kind: 'again' };
          return run(SEND_MESSAGE, { to, stored, caption: await bookCaption(book, row.locale) });
        },
      };
    }
    if (!converted && !source.unpacked && source.size > this.sender.uploadLimit) return failure('too-large');
    if (this.libraries.get(book.libraryId)?.state !== 'online') return failure('library-offline');
    return {
      job: UPLOAD_BOOK,
      upload: { key: `${book.id}/${format}`, converted },
      start: async (run) =>
        run(UPLOAD_BOOK, {
          to,
          bookId: book.id,
          format,
          file: fileRefOf(book, offer),
          name: fileNameOf(book, format, IN_TELEGRAM),
          caption: await bookCaption(book, row.locale),
          cover: book.cover,
          libraries: this.libraries.all(),
          libraryPath: this.settings.LIBRARY_PATH,
        }),
    };
  }
}
