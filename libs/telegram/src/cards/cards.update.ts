import { Catalog } from '@anaquel/catalog';
import { Access } from '@anaquel/platform';
import { Favorites } from '@anaquel/shelves';
import { Action, Command, Ctx, Hears, Update } from 'nestjs-telegraf';
import type { BotContext } from '../handling/bot-context';
import { InMenu } from '../handling/decorators';
import { Lists } from '../lists/lists';
import type { Keyboard } from '../messages/view';
import { BOOK, BOOK_LINK, FAVORITE, GET_BOOK, MORE_FORMATS, RANDOM_BOOK } from '../readers/buttons';
import { Cards, favoriteButton } from './cards';
import { formatButtons } from './format-buttons';

@Update()
@Access('reader')
export class CardsUpdate {
  constructor(
    private readonly catalog: Catalog,
    private readonly favorites: Favorites,
    private readonly cards: Cards,
    private readonly lists: Lists,
  ) {}

  @Action(BOOK.trigger)
  open(@Ctx() ctx: BotContext): Promise<void> {
    return this.cards.show(ctx, ctx.fields[0] ?? '');
  }

  @Hears(BOOK_LINK.trigger)
  openFromLink(@Ctx() ctx: BotContext): Promise<void> {
    return this.open(ctx);
  }

  @Command('random')
  @InMenu('bot', (t) => t('commands.random'))
  random(@Ctx() ctx: BotContext): Promise<void> {
    const [book] = this.catalog.books(ctx.reader.scope, {
      sort: 'random',
      limit: 1,
      preferences: ctx.preferences,
    }).items;
    if (!book) return this.lists.show(ctx, 'new');
    return this.cards.show(ctx, book.id, [[RANDOM_BOOK.with(`🎲 ${ctx.t('card.another')}`)]]);
  }

  @Action(RANDOM_BOOK.trigger)
  another(@Ctx() ctx: BotContext): Promise<void> {
    return this.random(ctx);
  }

  @Action(MORE_FORMATS.trigger)
  moreFormats(@Ctx() ctx: BotContext): Promise<void> {
    const book = this.catalog.book(ctx.reader.scope, ctx.fields[0] ?? '');
    if (!book) return ctx.tell(ctx.t('card.gone'));
    const rows = ctx.tappedButtons;
    const isFormats = (row: Keyboard[number]): boolean =>
      row.some((button) => GET_BOOK.is(button) || MORE_FORMATS.is(button));
    const otherRows = rows.filter((row) => !isFormats(row));
    return ctx.editButtons(
      otherRows.toSpliced(Math.max(0, rows.findIndex(isFormats)), 0, ...formatButtons(ctx, book, true)),
    );
  }

  @Action(FAVORITE.trigger)
  async favorite(@Ctx() ctx: BotContext): Promise<void> {
    const [bookId = '', wish] = ctx.fields;
    const isFavorite = wish === '1';
    const outcome = this.favorites.set(ctx.reader, bookId, isFavorite);
    if (outcome !== 'done')
      return ctx.tell(ctx.t(outcome === 'shelf-full' ? 'card.favoritesFull' : 'card.gone'));
    await ctx.toast(ctx.t(isFavorite ? 'card.favoriteAdded' : 'card.favoriteRemoved'));
    if (ctx.inGroup || ctx.tappedButtons.length === 0) return;
    await ctx.editButtons(
      ctx.tappedButtons.map((row) =>
        row.map((button) => (FAVORITE.is(button) ? favoriteButton(ctx, bookId, isFavorite) : button)),
      ),
    );
  }
}
