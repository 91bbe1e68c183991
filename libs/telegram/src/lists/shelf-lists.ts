import { mapPage } from '@anaquel/platform';
import { Favorites, History } from '@anaquel/shelves';
import { Injectable } from '@nestjs/common';
import { authorsOf } from '../cards/book-text';
import type { BotContext } from '../handling/bot-context';
import { bold } from '../messages/text';
import { bookEntry, entryWith } from './book-entry';
import type { ListPage, ListRequest } from './list';

/** A reader's own books. */
@Injectable()
export class ShelfLists {
  constructor(
    private readonly favoriteBooks: Favorites,
    private readonly receivedBooks: History,
  ) {}

  favorites(ctx: BotContext, { window }: ListRequest): ListPage {
    return {
      heading: bold(ctx.t('list.favorites')),
      whenEmpty: ctx.t('list.noFavorites'),
      ...mapPage(this.favoriteBooks.page(ctx.reader, window), (book) => bookEntry(ctx, book)),
    };
  }

  history({ t, reader, locale }: BotContext, { window }: ListRequest): ListPage {
    return {
      heading: bold(t('list.history')),
      whenEmpty: t('list.noHistory'),
      ...mapPage(this.receivedBooks.page(reader, window), ({ book, format, receivedAt }) =>
        entryWith(book, [
          authorsOf(book),
          format.toUpperCase(),
          receivedAt.toLocaleDateString(locale, { dateStyle: 'medium' }),
        ]),
      ),
    };
  }
}
