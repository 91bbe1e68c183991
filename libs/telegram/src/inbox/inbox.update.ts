import { createReadStream } from 'node:fs';
import { isAbsolute } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Book, Catalog } from '@anaquel/catalog';
import { FileIdCache } from '@anaquel/delivery';
import { splitBookName } from '@anaquel/formats';
import { formatSize } from '@anaquel/i18n';
import { Inbox, type InboxOutcome } from '@anaquel/ingest';
import { Access, Settings } from '@anaquel/platform';
import { Logger } from '@nestjs/common';
import { On } from 'nestjs-telegraf';
import type { Document, Update } from 'telegraf/types';
import { classifyFailure } from '../bot-api';
import { BotApi } from '../handling/bot-api';
import type { BotContext } from '../handling/bot-context';
import { BotHandlers } from '../handling/decorators';
import { cut } from '../messages/text';
import { BOOK } from '../readers/buttons';

/** What Telegram's own server lets a bot download. */
const CLOUD_DOWNLOAD_BYTES = 20 * 1024 * 1024;
const FETCH_SECONDS = 120;
/** How long the answer waits for a scan of another library to make way. */
const SCAN_PATIENCE_MILLISECONDS = 10_000;
const TITLE_LENGTH = 200;

class FetchFailure extends Error {}

/** A book that the reader picked from this bot's inline results is no offer. */
function offeredDocument(update: Update): Document | undefined {
  if (!('message' in update && 'document' in update.message)) return undefined;
  const { chat, via_bot: viaBot, document } = update.message;
  return chat.type === 'private' && !viaBot ? document : undefined;
}

/** Adds a book that is sent to the bot. */
@BotHandlers()
@Access('reader')
export class InboxUpdate {
  private readonly logger = new Logger('Inbox');

  constructor(
    private readonly inbox: Inbox,
    private readonly catalog: Catalog,
    private readonly fileIds: FileIdCache,
    private readonly api: BotApi,
    private readonly settings: Settings,
  ) {}

  @On(((update: Update) => offeredDocument(update) !== undefined) as never)
  async receive(ctx: BotContext): Promise<void> {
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
      return outcome.book ? this.present(ctx, 'duplicate', outcome.book) : ctx.say(t('inbox.alreadyAdded'));
    }

    const { sha256 } = outcome;
    const cached = outcome.book.then((book) => {
      if (book) this.fileIds.remember(book, named.format, fileId, sha256);
      return book;
    });
    const book = await Promise.race([cached, sleep(SCAN_PATIENCE_MILLISECONDS, null, { ref: false })]);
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

  /** An own Bot API server answers with a path on its disk, which must be mounted here too. */
  private async *download(fileId: string): AsyncIterable<Uint8Array> {
    const { TELEGRAM_API_ROOT: root, TELEGRAM_BOT_TOKEN: token, TELEGRAM_LOCAL_API: isLocal } = this.settings;
    try {
      const file = await this.api.callOnce('getFile', { file_id: fileId }, { extraSeconds: FETCH_SECONDS });
      const path = file.file_path ?? '';
      if (isLocal && isAbsolute(path)) {
        yield* createReadStream(path);
        return;
      }
      const response = await fetch(`${root}/file/bot${token}/${path}`, {
        signal: AbortSignal.timeout(FETCH_SECONDS * 1000),
      });
      if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
      yield* response.body;
    } catch (error) {
      throw new FetchFailure(classifyFailure(error).detail);
    }
  }
}
