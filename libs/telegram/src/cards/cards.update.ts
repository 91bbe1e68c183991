import { Catalog } from '@anaquel/catalog';
import { Access } from '@anaquel/platform';
import { Favorites } from '@anaquel/shelves';
import { Action, Command, Ctx, Hears, Update } from 'nestjs-telegraf';
import type { BotContext } from '../handling/bot-context';
import { InMenu } from '../handling/decorators';
import { Lists } from '../lists/lists';
import { BOOK, BOOK_LINK, FAVORITE, RANDOM_BOOK } from '../readers/buttons';
import { Cards, favoriteButton } from './cards';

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
    const [book] = this.catalog.books(ctx.reader.scope, { sort: 'random', limit: 1 }).items;
    if (!book) return this.lists.show(ctx, 'new');
    return this.cards.show(ctx, book.id, [[RANDOM_BOOK.with(`🎲 ${ctx.t('card.another')}`)]]);
  }

  @Action(RANDOM_BOOK.trigger)
  another(@Ctx() ctx: BotContext): Promise<void> {
    return this.random(ctx);
  }

  @Action(FAVORITE.trigger)
  async favorite(@Ctx() ctx: BotContext): Promise<void> {
    const [bookId = '', wish] = ctx.fields;
    const isFavorite = wish === '1';
    const outcome = this.favorites.set(ctx.reader, bookId, isFavorite);
    if (outcome !== 'done')
      return ctx.tell(ctx.t(outcome === 'shelf-full' ? 'card.favoritesFull' : 'card.gone'));
    await ctx.toast(ctx.t(isFavorite ? 'card.favoriteAdded' : 'card.favoriteRemoved'));

    const message = ctx.callbackQuery?.message;
    const keyboard = message && 'reply_markup' in message && message.reply_markup?.inline_keyboard;
    if (!keyboard || ctx.inGroup) return;
    await ctx.editButtons(
      keyboard.map((row) =>
        row.map((button) =>
          'callback_data' in button && FAVORITE.read(button.callback_data)
            ? favoriteButton(ctx, bookId, isFavorite)
            : button,
        ),
      ),
    );
  }
}
