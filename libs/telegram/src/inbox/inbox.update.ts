import type { Book } from '@anaquel/catalog';
import { FileIdCache } from '@anaquel/delivery';
import { Inbox, isAdditionRefusal, type Receipt } from '@anaquel/ingest';
import { Access, messageOf, Settings } from '@anaquel/platform';
import { Logger } from '@nestjs/common';
import { Ctx, On, Update } from 'nestjs-telegraf';
import type { Message, Update as TelegramUpdate } from 'telegraf/types';
import { BotApi } from '../bot-api';
import type { BotContext } from '../handling/bot-context';
import { WishReplies } from '../wishes/wish-replies';
import { FileBatches, type TakenFile } from './file-batches';
import { offeredFile } from './offered-file';

/** What Telegram's own server lets a bot download. */
const CLOUD_DOWNLOAD_BYTES = 20 * 1024 * 1024;

/** Adds a book that is sent to the bot. */
@Update()
@Access('reader')
export class InboxUpdate {
  private readonly logger = new Logger('Inbox');

  constructor(
    private readonly inbox: Inbox,
    private readonly batches: FileBatches,
    private readonly fileIds: FileIdCache,
    private readonly wishReplies: WishReplies,
    private readonly api: BotApi,
    private readonly settings: Settings,
  ) {}

  // nestjs-telegraf's types leave out the filter functions that telegraf's `on` takes.
  @On(((update: TelegramUpdate) => offeredFile(update) !== undefined) as never)
  async receive(@Ctx() ctx: BotContext): Promise<void> {
    const message = offeredFile(ctx.update);
    if (message) await this.batches.add(ctx, this.take(ctx, message));
  }

  private async take(ctx: BotContext, { document, caption }: Message.DocumentMessage): Promise<TakenFile> {
    const { file_id: fileId, file_name: name = '', file_size: size = 0 } = document;
    const maxBytes = this.settings.TELEGRAM_LOCAL_API ? Infinity : CLOUD_DOWNLOAD_BYTES;
    try {
      const bytes = this.api.download(fileId);
      const receipt = await this.inbox.add(ctx.reader, { name, caption, size, maxBytes, bytes });
      return { name, outcome: receipt.outcome, listed: this.whenListed(ctx, receipt, fileId) };
    } catch (error) {
      if (isAdditionRefusal(error)) return { name, outcome: error.code };
      this.logger.warn(`Could not fetch a document from Telegram: ${messageOf(error)}`);
      return { name, outcome: 'failed' };
    }
  }

  /** Never rejects, since nothing may be waiting for it yet. */
  private async whenListed(
    ctx: BotContext,
    { outcome, listed, format, sha256 }: Receipt,
    fileId: string,
  ): Promise<Book | null> {
    const book = await listed;
    try {
      if (book && outcome === 'added') this.fileIds.remember(book, format, fileId, sha256);
      if (book) await this.wishReplies.meet(ctx, book);
    } catch (error) {
      this.logger.warn(`Could not follow up an added book: ${messageOf(error)}`);
    }
    return book;
  }
}
