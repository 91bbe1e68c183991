import { type Book, BookPresenter, Catalog } from '@anaquel/catalog';
import { MAX_QUERY_LENGTH } from '@anaquel/contracts';
import { bookCaption, FileIdCache, pickFormat } from '@anaquel/delivery';
import type { Locale } from '@anaquel/i18n';
import { Access, Settings } from '@anaquel/platform';
import { Ctx, On, Update } from 'nestjs-telegraf';
import { TelegramError } from 'telegraf';
import type { InlineQueryResult } from 'telegraf/types';
import { isContentRefused } from '../bot-api';
import { authorsOf, cardText, DOT, fileLabel, editionOf, seriesOf } from '../cards/book-text';
import type { BotContext } from '../handling/bot-context';
import { miniAppUrl } from '../menus/menus';
import { cut } from '../messages/text';
import { asMessage, urlButton } from '../messages/view';
import { BOOK_LINK } from './buttons';

const PAGE_SIZE = 15;
/** The catalogue skips no more. */
const LAST_OFFSET = 1000;
const TITLE_LENGTH = 120;

function summary(
  book: Book,
  locale: Locale,
  ...more: string[]
): { id: string; title: string; description: string } {
  const description = [authorsOf(book), seriesOf(book), editionOf(book, locale), ...more]
    .filter(Boolean)
    .join(DOT);
  return { id: book.id, title: cut(book.title, TITLE_LENGTH), description };
}

@Update()
@Access('reader')
export class InlineUpdate {
  constructor(
    private readonly settings: Settings,
    private readonly catalog: Catalog,
    private readonly presenter: BookPresenter,
    private readonly fileIds: FileIdCache,
  ) {}

  @On('inline_query')
  async search(@Ctx() ctx: BotContext): Promise<void> {
    const q = ctx.inlineQuery?.query.slice(0, MAX_QUERY_LENGTH).trim() || undefined;
    const offset = Math.min(Math.max(parseInt(ctx.inlineQuery?.offset ?? '', 10) || 0, 0), LAST_OFFSET);
    const { items, nextCursor } = this.catalog.books(ctx.reader.scope, { q, offset, limit: PAGE_SIZE });
    const hasMore = nextCursor !== null && offset + PAGE_SIZE <= LAST_OFFSET;
    const answer = async (results: InlineQueryResult[]): Promise<void> => {
      // Never cached, so that a block or a narrower scope holds from the next keystroke.
      const options = {
        is_personal: true,
        cache_time: 0,
        next_offset: hasMore ? String(offset + PAGE_SIZE) : '',
      };
      await ctx.answerInlineQuery(results, options).catch((error: unknown) => {
        if (!(error instanceof TelegramError && error.description.includes('query is too old'))) throw error;
      });
    };

    const files = await Promise.all(items.map((book) => this.asFile(ctx, book)));
    try {
      await answer(items.map((book, index) => files[index] ?? this.asCard(ctx, book)));
    } catch (error) {
      // One refused `file_id` spoils the whole answer, and Telegram does not say which.
      if (!files.some(Boolean) || !isContentRefused(error)) throw error;
      await answer(items.map((book) => this.asCard(ctx, book)));
    }
  }

  private async asFile({ reader, locale }: BotContext, book: Book): Promise<InlineQueryResult | null> {
    // Telegram sends these files itself, so they could not count towards a quota.
    if (reader.dailyQuota !== null) return null;
    const file = pickFormat(book, reader.preferredFormat);
    const fileId = file && this.fileIds.get(book, file.format);
    if (!fileId) return null;
    const caption = await bookCaption(book, locale);
    return {
      type: 'document',
      ...summary(book, locale, fileLabel(file, locale)),
      document_file_id: fileId,
      caption,
    };
  }

  private asCard(ctx: BotContext, book: Book): InlineQueryResult {
    const { text, reply_markup, ...format } = asMessage({
      text: cardText(book, ctx.locale),
      buttons: [[urlButton(ctx.t('card.open'), BOOK_LINK.url(ctx.me, book.id))]],
    });
    const origin = miniAppUrl(this.settings);
    const cover = origin && this.presenter.item(book, ctx.reader).coverUrl;
    return {
      type: 'article',
      ...summary(book, ctx.locale),
      thumbnail_url: cover ? `${origin}${cover}&size=small` : undefined,
      input_message_content: { message_text: text, ...format },
      reply_markup,
    };
  }
}
