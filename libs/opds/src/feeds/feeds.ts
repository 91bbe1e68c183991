import { type Book, BookPresenter, Catalog } from '@anaquel/catalog';
import type { NamesQuery, Page } from '@anaquel/contracts';
import { seriesLine } from '@anaquel/delivery';
import { translator } from '@anaquel/i18n';
import { type Caller, Problem } from '@anaquel/platform';
import { Favorites } from '@anaquel/shelves';
import { Injectable } from '@nestjs/common';
import { pageUrl } from '../page-url';
import { ACQUISITION, bookEntry, facetLink, type Feed, NAVIGATION, navigationEntry } from './atom';

const BOOKS_PER_PAGE = 20;
const NAMES_PER_PAGE = 50;

const NAME_LISTS = { authors: 'author', series: 'series', tags: 'tag' } as const;
export type NameList = keyof typeof NAME_LISTS;

type Heading = Pick<Feed, 'title' | 'path' | 'parameters' | 'cursor'>;

/** What each OPDS feed holds, for one caller. */
@Injectable()
export class Feeds {
  constructor(
    private readonly catalog: Catalog,
    private readonly presenter: BookPresenter,
    private readonly favoriteBooks: Favorites,
  ) {}

  async root(caller: Caller): Promise<Feed> {
    const t = await translator(caller.locale, 'devices');
    const entries = [
      ...(['new', 'favorites'] as const).map((list) =>
        navigationEntry(t(`lists.${list}`), `/opds/${list}`, ACQUISITION),
      ),
      ...(['authors', 'series', 'tags'] as const).map((list) =>
        navigationEntry(t(`lists.${list}`), `/opds/${list}`, NAVIGATION),
      ),
    ];
    return { type: NAVIGATION, title: 'Anaquel', path: '/opds', entries };
  }

  async newest(caller: Caller, cursor?: string): Promise<Feed> {
    const t = await translator(caller.locale, 'devices');
    const page = this.catalog.books(caller.scope, { sort: 'newest', limit: BOOKS_PER_PAGE, cursor });
    return this.books(caller, { title: t('lists.new'), path: '/opds/new', cursor }, page);
  }

  async favorites(caller: Caller, cursor?: string): Promise<Feed> {
    const t = await translator(caller.locale, 'devices');
    const page = this.favoriteBooks.page(caller, { limit: BOOKS_PER_PAGE, cursor });
    return this.books(caller, { title: t('lists.favorites'), path: '/opds/favorites', cursor }, page);
  }

  async search(caller: Caller, q: string | undefined, cursor?: string): Promise<Feed> {
    const t = await translator(caller.locale, 'devices');
    const page = this.catalog.books(caller.scope, { q, limit: BOOKS_PER_PAGE, cursor });
    const title = t('resultsFor', { query: page.correctedQuery ?? q ?? '' });
    return this.books(caller, { title, path: '/opds/search', parameters: { q }, cursor }, page);
  }

  async names(caller: Caller, list: NameList, { q, sort, cursor }: Partial<NamesQuery>): Promise<Feed> {
    const t = await translator(caller.locale, 'devices');
    const path = `/opds/${list}`;
    const page = await this.catalog.names(caller.scope, NAME_LISTS[list], {
      q,
      sort,
      cursor,
      limit: NAMES_PER_PAGE,
    });
    // Most names have one of a few counts, and wording a count is the slowest part of an entry.
    const counts = new Set(page.items.map(({ books }) => books));
    const worded = new Map([...counts].map((count) => [count, t('books', { count })]));
    return {
      type: NAVIGATION,
      title: t(`lists.${list}`),
      path,
      parameters: { q, sort },
      cursor,
      nextCursor: page.nextCursor,
      links: (['name', 'books'] as const).map((order) =>
        facetLink(
          t('order.title'),
          t(`order.${order}`),
          pageUrl(path, { q, sort: order }),
          order === (sort ?? 'name'),
        ),
      ),
      entries: page.items.map(({ id, name, books }) =>
        navigationEntry(name, `${path}/${id}`, ACQUISITION, worded.get(books)),
      ),
    };
  }

  booksOf(caller: Caller, list: NameList, id: string, cursor?: string): Promise<Feed> {
    const kind = NAME_LISTS[list];
    const named = this.catalog.name(caller.scope, kind, id);
    if (!named) throw new Problem(404, 'not-found', `There is no such ${kind}.`);
    const page = this.catalog.books(caller.scope, { [kind]: named.id, limit: BOOKS_PER_PAGE, cursor });
    return this.books(caller, { title: named.name, path: `/opds/${list}/${named.id}`, cursor }, page);
  }

  private async books(caller: Caller, heading: Heading, page: Page<Book>): Promise<Feed> {
    const t = await translator(caller.locale, 'delivery');
    const entries = this.catalog
      .inFull(
        caller.scope,
        page.items.map(({ id }) => id),
      )
      .map((book) =>
        bookEntry(
          book,
          this.presenter.item(book, caller).coverUrl,
          book.series && seriesLine(book.series, t),
        ),
      );
    return { ...heading, type: ACQUISITION, nextCursor: page.nextCursor, entries };
  }
}
