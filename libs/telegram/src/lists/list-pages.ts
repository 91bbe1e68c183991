import { type Book, Catalog } from '@anaquel/catalog';
import type { Page } from '@anaquel/contracts';
import type { Locale } from '@anaquel/i18n';
import { Favorites, History } from '@anaquel/shelves';
import { Injectable } from '@nestjs/common';
import { authorsOf, DOT, editionOf, placeInSeries, seriesOf } from '../cards/book-text';
import type { BotContext } from '../handling/bot-context';
import { cut, italic, joined, lines, type Text } from '../messages/text';
import { BOOK, OFFER_SERIES } from '../readers/buttons';
import { type Entry, type ListKind, type ListPage, openList, PAGE_SIZE } from './list-view';

const QUOTED_LENGTH = 80;
const SNIPPET_LENGTH = 160;

interface Window {
  limit: number;
  offset: number;
}

function bookEntry(book: Book, facts: Text[]): Entry {
  return {
    name: book.title,
    details: lines(joined(DOT, facts), book.snippet && italic(cut(book.snippet.text, SNIPPET_LENGTH))),
    open: (label) => BOOK.with(label, book.id),
  };
}

function withAllFacts(locale: Locale): (book: Book) => Entry {
  return (book) => bookEntry(book, [authorsOf(book), seriesOf(book), editionOf(book, locale)]);
}

function entriesOf<Item>(
  page: Page<Item>,
  entry: (item: Item) => Entry,
): Pick<ListPage, 'entries' | 'hasMore'> {
  return { entries: page.items.map((item) => entry(item)), hasMore: page.nextCursor !== null };
}

/** Reads a page of each kind of list, within the reader's scope. */
@Injectable()
export class ListPages {
  constructor(
    private readonly catalog: Catalog,
    private readonly favorites: Favorites,
    private readonly history: History,
  ) {}

  async read(ctx: BotContext, kind: ListKind, subject: string, page: number): Promise<ListPage> {
    const { t, reader, locale } = ctx;
    const window = { limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE };
    switch (kind) {
      case 'search':
        return this.search(ctx, subject, window);
      case 'author':
      case 'series':
        return this.booksOf(ctx, kind, subject, window);
      case 'authorNames':
        return this.names(ctx, 'author', subject, window);
      case 'seriesNames':
        return this.names(ctx, 'series', subject, window);
      case 'new':
        return {
          heading: t('list.new'),
          whenEmpty: t('list.noBooks'),
          ...entriesOf(this.catalog.books(reader.scope, window), withAllFacts(locale)),
        };
      case 'favorites':
        return {
          heading: t('list.favorites'),
          whenEmpty: t('list.noFavorites'),
          ...entriesOf(this.favorites.page(reader, window), withAllFacts(locale)),
        };
      case 'history':
        return {
          heading: t('list.history'),
          whenEmpty: t('list.noHistory'),
          ...entriesOf(this.history.page(reader, window), ({ book, format, receivedAt }) =>
            bookEntry(book, [
              authorsOf(book),
              format.toUpperCase(),
              receivedAt.toLocaleDateString(locale, { dateStyle: 'medium' }),
            ]),
          ),
        };
    }
  }

  private search({ t, reader, locale }: BotContext, q: string, window: Window): ListPage {
    const found = this.catalog.books(reader.scope, { q, ...window });
    const query = cut(q, QUOTED_LENGTH);
    const { correctedQuery } = found;
    return {
      heading: correctedQuery
        ? t('list.corrected', { query, corrected: cut(correctedQuery, QUOTED_LENGTH) })
        : t('list.results', { query }),
      whenEmpty: t('list.nothingFound', { query }),
      followable: correctedQuery || found.items.length === 0 ? 'search' : undefined,
      ...entriesOf(found, withAllFacts(locale)),
    };
  }

  private booksOf(
    { t, reader, locale }: BotContext,
    kind: 'author' | 'series',
    id: string,
    window: Window,
  ): ListPage {
    const named = this.catalog.name(reader.scope, kind, id);
    const whenEmpty = t('list.gone');
    if (!named) return { heading: null, entries: [], hasMore: false, whenEmpty };
    const offersAll = kind === 'series' && named.books > 1;
    return {
      heading: [cut(named.name, QUOTED_LENGTH), DOT, t('list.books', { count: named.books })],
      whenEmpty,
      followable: kind,
      buttons: offersAll ? [[OFFER_SERIES.with(`⬇️ ${t('series.sendAll')}`, named.id)]] : [],
      ...entriesOf(this.catalog.books(reader.scope, { [kind]: named.id, ...window }), (book) =>
        bookEntry(book, [
          ...(kind === 'series' ? [placeInSeries(book), authorsOf(book)] : [seriesOf(book)]),
          editionOf(book, locale),
        ]),
      ),
    };
  }

  private async names(
    { t, reader }: BotContext,
    kind: 'author' | 'series',
    q: string,
    window: Window,
  ): Promise<ListPage> {
    const found = await this.catalog.names(reader.scope, kind, {
      q: q || undefined,
      sort: 'books',
      ...window,
    });
    return {
      heading: q ? t('list.results', { query: cut(q, QUOTED_LENGTH) }) : t(`list.top.${kind}`),
      whenEmpty: t('list.noNames'),
      ...entriesOf(found, ({ id, name, books }) => ({
        name,
        details: t('list.books', { count: books }),
        open: (label) => openList(label, kind, id),
      })),
    };
  }
}
