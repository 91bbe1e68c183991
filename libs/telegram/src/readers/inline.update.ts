import { type Book, BookPresenter, Catalog } from '@anaquel/catalog';
import { MAX_QUERY_LENGTH } from '@anaquel/contracts';
import { Deliveries } from '@anaquel/delivery';
import type { Locale } from '@anaquel/i18n';
import { Access, readPage, Settings } from '@anaquel/platform';
import { Ctx, On, Update } from 'nestjs-telegraf';
import { TelegramError } from 'telegraf';
import type { InlineQueryResult } from 'telegraf/types';
import { isContentRefused } from '../bot-api';
import {
  authorsOf,
  cardText,
  DOT,
  editionOf,
  fileLabel,
  LISTED_TITLE_LENGTH,
  seriesOf,
} from '../cards/book-text';
import type { BotContext } from '../handling/bot-context';
import { miniAppUrl } from '../menus/menus';
import { cut } from '../messages/text';
import { asMessage, urlButton } from '../messages/view';
import { BOOK_LINK } from './buttons';

const PAGE_SIZE = 15;

function summary(
  book: Book,
  locale: Locale,
  ...more: string[]
): { id: string; title: string; description: string } {
  const description = [authorsOf(book), seriesOf(book), editionOf(book, locale), ...more]
    .filter(Boolean)
    .join(DOT);
  return { id: book.id, title: cut(book.title, LISTED_TITLE_LENGTH), description };
}

@Update()
@Access('reader')
export class InlineUpdate {
  constructor(
    private readonly settings: Settings,
    private readonly catalog: Catalog,
    private readonly presenter: BookPresenter,
    private readonly deliveries: Deliveries,
  ) {}

  @On('inline_query')
  async search(@Ctx() ctx: BotContext): Promise<void> {
    const q = ctx.inlineQuery?.query.slice(0, MAX_QUERY_LENGTH).trim() || undefined;
    const { reader } = ctx;
    const asked = Number(ctx.inlineQuery?.offset) || 1;
    const page = await readPage(asked, PAGE_SIZE, (window) =>
      this.catalog.books(reader.scope, {
        q,
        ...window,
        group: 'works',
        preferences: reader,
        asker: reader.readerId,
      }),
    );
    // Telegram appends each page to those before, so a list that has shrunk must not begin again.
    const { items, next } = page.number === asked ? page : { items: [], next: null };
    const notHere = page.unsure && { text: ctx.t('inline.notHere'), start_parameter: 'inline' };
    const answer = async (results: InlineQueryResult[]): Promise<void> => {
      // Never cached, so that a block or a narrower scope holds from the next keystroke.
      const options = {
        is_personal: true,
        cache_time: 0,
        next_offset: String(next ?? ''),
        button: notHere,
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
    const file = await this.deliveries.inlineFile(reader, book);
    if (!file) return null;
    const { fileId, offer, caption } = file;
    return {
      type: 'document',
      ...summary(book, locale, fileLabel({ ...offer.source, format: offer.format }, locale)),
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
