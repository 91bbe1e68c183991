import { type Book, Catalog } from '@anaquel/catalog';
import { FileIdCache } from '@anaquel/delivery';
import { splitBookName } from '@anaquel/formats';
import { formatSize } from '@anaquel/i18n';
import { Inbox, type InboxOutcome } from '@anaquel/ingest';
import { Access, Settings } from '@anaquel/platform';
import { Logger } from '@nestjs/common';
import { Ctx, On, Update } from 'nestjs-telegraf';
import pTimeout from 'p-timeout';
import type { Document, Update as TelegramUpdate } from 'telegraf/types';
import { BotApi, classifyFailure } from '../bot-api';
import type { BotContext } from '../handling/bot-context';
import { cut } from '../messages/text';
import { BOOK } from '../readers/buttons';
import { WishReplies } from '../wishes/wish-replies';

/** What Telegram's own server lets a bot download. */
const CLOUD_DOWNLOAD_BYTES = 20 * 1024 * 1024;
/** How long the answer waits for a scan of another library to make way. */
const SCAN_WAIT_MS = 10_000;
const TITLE_LENGTH = 200;

class FetchFailure extends Error {}

/** A book that the reader picked from this bot's inline results is no offer. */
function offeredDocument(update: TelegramUpdate): Document | undefined {
  if (!('message' in update && 'document' in update.message)) return undefined;
  const { chat, via_bot: viaBot, document } = update.message;
  return chat.type === 'private' && !viaBot ? document : undefined;
}

/** Adds a book that is sent to the bot. */
@Update()
@Access('reader')
export class InboxUpdate {
  private readonly logger = new Logger('Inbox');

  constructor(
    private readonly inbox: Inbox,
    private readonly catalog: Catalog,
    private readonly fileIds: FileIdCache,
    private readonly api: BotApi,
    private readonly settings: Settings,
    private readonly wishReplies: WishReplies,
  ) {}

  // nestjs-telegraf's types leave out the filter functions that telegraf's `on` takes.
  @On(((update: TelegramUpdate) => offeredDocument(update) !== undefined) as never)
  async receive(@Ctx() ctx: BotContext): Promise<void> {
    const t = await ctx.translator('devices');
    const {
      file_id: fileId = '',
      file_name: name = '',
      file_size: size = 0,
    } = offeredDocument(ctx.update) ?? {};
    const named = splitBookName(name);
    if (!ctx.reader.mayAddBooks) return ctx.say(t('inbox.notAllowed'));
    if (!named) return ctx.say(t('inbox.unsupported'));
    if (!this.settings.TELEGRAM_LOCAL_API && size > CLOUD_DOWNLOAD_BYTES) {
      // Telegram calls the limit 20 MB.
      return ctx.say(t('inbox.tooLarge', { size: formatSize(20_000_000, ctx.locale) }));
    }

    let outcome: InboxOutcome;
    try {
      outcome = await this.inbox.add({ ...named, bytes: this.download(fileId), scope: ctx.reader.scope });
    } catch (error) {
      if (!(error instanceof FetchFailure)) throw error;
      this.logger.warn(`Could not fetch a document from Telegram: ${error.message}`);
      return ctx.say(t('inbox.notFetched'));
    }
    if (outcome.kind === 'damaged') return ctx.say(t('inbox.damaged'));
    if (outcome.kind === 'duplicate') {
      if (outcome.book) await this.wishReplies.meet(ctx, outcome.book);
      return outcome.book ? this.present(ctx, 'duplicate', outcome.book) : ctx.say(t('inbox.alreadyAdded'));
    }

    const { sha256 } = outcome;
    const cached = outcome.book.then(async (book) => {
      if (book) this.fileIds.remember(book, named.format, fileId, sha256);
      if (book) await this.wishReplies.meet(ctx, book);
      return book;
    });
    const book = await pTimeout(cached, { milliseconds: SCAN_WAIT_MS, message: false });
    await (book ? this.present(ctx, 'added', book) : ctx.say(t('inbox.saved')));
  }

  private async present(ctx: BotContext, news: 'added' | 'duplicate', book: Book): Promise<void> {
    const t = await ctx.translator('devices');
    const canOpen = this.catalog.byIds(ctx.reader.scope, [book.id]).length > 0;
    await ctx.say({
      text: t(`inbox.${news}`, { title: cut(book.title, TITLE_LENGTH) }),
      buttons: canOpen ? [[BOOK.with(t('inbox.open'), book.id)]] : [],
    });
  }

  private async *download(fileId: string): AsyncIterable<Uint8Array> {
    try {
      yield* this.api.download(fileId);
    } catch (error) {
      throw new FetchFailure(classifyFailure(error).detail);
    }
  }
}
