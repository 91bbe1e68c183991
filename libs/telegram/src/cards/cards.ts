import { type Book, Catalog } from '@anaquel/catalog';
import { Deliveries, readableFormats } from '@anaquel/delivery';
import { Settings } from '@anaquel/platform';
import { Favorites } from '@anaquel/shelves';
import { Injectable } from '@nestjs/common';
import type { InlineKeyboardButton } from 'telegraf/types';
import { CHOOSE_LIST } from '../curated-lists/buttons';
import type { BotContext } from '../handling/bot-context';
import { openList } from '../lists/list';
import { miniAppUrl } from '../menus/menus';
import { cut } from '../messages/text';
import { inRows, type Keyboard, urlButton } from '../messages/view';
import { BOOK, BOOK_LINK, FAVORITE, MAIL_BOOK } from '../readers/buttons';
import { myBookButton } from '../reading/buttons';
import { cardText, LABEL_LENGTH } from './book-text';
import { CoverPhotos } from './cover-photos';
import { formatButtons } from './format-buttons';

const AUTHOR_BUTTONS = 2;
const SHARED_TITLE_LENGTH = 100;

export function favoriteButton({ t }: BotContext, bookId: string, isFavorite: boolean): InlineKeyboardButton {
  const label = isFavorite ? `★ ${t('card.inFavorites')}` : `☆ ${t('card.favorite')}`;
  return FAVORITE.with(label, bookId, isFavorite ? 0 : 1);
}

/** Unlike inline mode, this link works without anything being switched on in BotFather. */
function shareButton(ctx: BotContext, book: Book): InlineKeyboardButton {
  const url = encodeURIComponent(BOOK_LINK.url(ctx.me, book.id));
  const title = new URLSearchParams({ text: cut(book.title, SHARED_TITLE_LENGTH) });
  return urlButton(
    ctx.t('card.share'),
    `https://t.me/share/url?url=${url}&${String(title).replaceAll('+', '%20')}`,
  );
}

/** A book's card: its cover and facts, with a button for everything that a reader may want next. */
@Injectable()
export class Cards {
  constructor(
    private readonly catalog: Catalog,
    private readonly favorites: Favorites,
    private readonly covers: CoverPhotos,
    private readonly deliveries: Deliveries,
    private readonly settings: Settings,
  ) {}

  async show(ctx: BotContext, bookId: string, extraButtons: Keyboard = []): Promise<void> {
    const book = this.catalog.book(ctx.reader.scope, bookId);
    if (!book) return ctx.tell(ctx.t('card.gone'));
    const buttons = [
      this.readButtons(ctx, book),
      ...formatButtons(ctx, book, false),
      await this.mailButtons(ctx, book),
      ...this.otherButtons(ctx, book),
      [
        ...(ctx.inGroup ? [] : [myBookButton(await ctx.translator('reading'), book.id)]),
        CHOOSE_LIST.with((await ctx.translator('curated'))('add'), book.id, 0),
      ],
      ...extraButtons,
    ];
    const view = { text: cardText(book, ctx.locale), buttons };
    if (!(await this.covers.send(ctx, book, view))) await ctx.say(view);
  }

  /** Telegram opens a Mini App from a button only in a private chat, and only over HTTPS. */
  private readButtons(ctx: BotContext, book: Book): InlineKeyboardButton[] {
    const app = miniAppUrl(this.settings);
    if (!app || ctx.inGroup || readableFormats(book).length === 0) return [];
    return [{ text: `📖 ${ctx.t('card.readHere')}`, web_app: { url: `${app}/books/${book.id}/read` } }];
  }

  private async mailButtons(ctx: BotContext, book: Book): Promise<InlineKeyboardButton[]> {
    if (ctx.inGroup || !this.deliveries.canMail(ctx.reader, book)) return [];
    return [MAIL_BOOK.with(`📧 ${(await ctx.translator('delivery'))('mail.button')}`, book.id)];
  }

  private otherButtons(ctx: BotContext, book: Book): Keyboard {
    const { t, reader, preferences } = ctx;
    const label = (text: string): string => cut(text, LABEL_LENGTH);
    const next = this.catalog.nextInSeries(reader.scope, book, preferences);
    const others = this.catalog.editions(reader.scope, book.id).length;
    const related = [
      next && BOOK.with(label(t('card.next', { title: next.title })), next.id),
      book.series &&
        this.catalog.hasSeveralBooks(reader.scope, 'series', book.series.id) &&
        openList(label(t('card.series', { name: book.series.name })), 'series', book.series.id),
      ...book.authors
        .slice(0, AUTHOR_BUTTONS)
        .filter(({ id }) => this.catalog.hasSeveralBooks(reader.scope, 'author', id))
        .map(({ id, name }) => openList(label(t('card.moreBy', { name })), 'author', id)),
    ].filter((button) => button !== null && button !== false);
    // A group shares one card, so it shows nobody's own state.
    const isFavorite = !ctx.inGroup && this.favorites.has(reader.readerId, book.id);
    const alike = [
      openList(t('card.similar'), 'similar', book.id),
      ...(others > 0 ? [openList(t('list.editions', { count: others + 1 }), 'editions', book.id)] : []),
    ];
    return [...inRows(related, 1), alike, [favoriteButton(ctx, book.id, isFavorite), shareButton(ctx, book)]];
  }
}
