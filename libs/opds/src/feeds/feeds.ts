import { BookPresenter, Catalog } from '@anaquel/catalog';
import { READING_STATUSES } from '@anaquel/contracts';
import { translator } from '@anaquel/i18n';
import type { Caller } from '@anaquel/platform';
import { CuratedLists, ListViewers } from '@anaquel/shelves';
import { Injectable } from '@nestjs/common';
import { BookLists, type ListName, NAME_KINDS, type NameList } from '../book-lists';
import { ACQUISITION, facetLinks, type Feed, NAVIGATION, navigationEntry } from './atom';
import { bookEntry } from './book-entry';
import type { FeedQuery, NamesFeedQuery } from './queries';

const BOOKS_PER_PAGE = 20;
const NAMES_PER_PAGE = 50;
const BOOK_ORDERS = ['best', 'newest', 'title', 'year'] as const;

/** What each OPDS feed holds, for one caller. */
@Injectable()
export class Feeds {
  constructor(
    private readonly catalog: Catalog,
    private readonly presenter: BookPresenter,
    private readonly lists: BookLists,
    private readonly viewers: ListViewers,
    private readonly curated: CuratedLists,
  ) {}

  async root(caller: Caller): Promise<Feed> {
    const t = await translator(caller.locale, 'devices');
    const entries = (['new', 'best', 'favorites', 'authors', 'series', 'tags'] as const).map((list) =>
      navigationEntry(t(`lists.${list}`), `/opds/${list}`, list in NAME_KINDS ? NAVIGATION : ACQUISITION),
    );
    const words = await translator(caller.locale, 'reading');
    const shelves = READING_STATUSES.map((status) =>
      navigationEntry(words(`shelves.${status}`), `/opds/shelves/${status}`, ACQUISITION),
    );
    const lists = navigationEntry(
      (await translator(caller.locale, 'curated'))('title'),
      '/opds/lists',
      NAVIGATION,
    );
    return { type: NAVIGATION, title: 'Anaquel', path: '/opds', entries: [...entries, ...shelves, lists] };
  }

  async curatedLists(caller: Caller, cursor?: string): Promise<Feed> {
    const t = await translator(caller.locale, 'devices');
    const title = (await translator(caller.locale, 'curated'))('title');
    const viewer = await this.viewers.of(caller);
    const { items, nextCursor } = await this.curated.page(viewer, { cursor, limit: NAMES_PER_PAGE });
    const entries = items.map(({ id, name, by, books }) =>
      navigationEntry(
        by ? `${name} (${by})` : name,
        `/opds/lists/${id}`,
        ACQUISITION,
        t('books', { count: books }),
      ),
    );
    return { type: NAVIGATION, title, path: '/opds/lists', cursor, nextCursor, entries };
  }

  async names(caller: Caller, list: NameList, { cursor, ...parameters }: NamesFeedQuery): Promise<Feed> {
    const t = await translator(caller.locale, 'devices');
    const path = `/opds/${list}`;
    const usualOrder = list === 'authors' ? 'surname' : 'name';
    const sort = parameters.sort ?? usualOrder;
    const parent =
      list === 'tags' && parameters.parent ? this.catalog.name(caller.scope, 'tag', parameters.parent) : null;
    const { items, nextCursor } = await this.catalog.names(caller.scope, NAME_KINDS[list], {
      ...parameters,
      sort,
      cursor,
      tree: list === 'tags' || undefined,
      preferences: caller,
      limit: NAMES_PER_PAGE,
    });
    // Most names have one of a few counts, and wording a count is the slowest part of an entry.
    const counts = new Set(items.map(({ books }) => books));
    const worded = new Map([...counts].map((count) => [count, t('books', { count })]));
    const entries = items.map(({ id, name, label = name, sortName, by, hasChildren, books }) => {
      const title =
        (sort === 'surname' && sortName) || (parameters.q ? name : label) + (by ? ` (${by})` : '');
      return hasChildren
        ? navigationEntry(title, `${path}?parent=${id}`, NAVIGATION, worded.get(books))
        : navigationEntry(title, `${path}/${id}`, ACQUISITION, worded.get(books));
    });
    if (parent && !cursor) {
      entries.unshift(
        navigationEntry(
          t('lists.all'),
          `${path}/${parent.id}`,
          ACQUISITION,
          t('books', { count: parent.books }),
        ),
      );
    }
    const feed = {
      type: NAVIGATION,
      title: parent?.name ?? t(`lists.${list}`),
      path,
      parameters,
      cursor,
      nextCursor,
      entries,
    };
    const orders = ([usualOrder, 'books'] as const).map((order) => ({
      title: t(`order.${order === 'books' ? order : 'name'}`),
      value: order,
    }));
    return { ...feed, links: facetLinks(feed, t('order.title'), 'sort', orders, usualOrder) };
  }

  async books(
    caller: Caller,
    list: ListName,
    { cursor, ...parameters }: FeedQuery,
    id?: string,
  ): Promise<Feed> {
    const { title, items, nextCursor, keptToLanguages, notes } = await this.lists.read(caller, list, {
      ...parameters,
      cursor,
      id,
      limit: BOOKS_PER_PAGE,
    });
    const t = await translator(caller.locale, 'devices');
    const words = await translator(caller.locale, 'bot');
    const context = {
      preferredFormat: caller.preferredFormat,
      captions: await translator(caller.locale, 'delivery'),
      labels: {
        similar: words('card.similar'),
        editions: (count: number) => words('list.editions', { count }),
      },
    };
    const editions = new Map(items.map((book) => [book.id, book.editions]));
    const entries = this.catalog
      .inFull(caller.scope, [...editions.keys()])
      .map((book) =>
        bookEntry(
          { ...book, editions: editions.get(book.id), note: notes?.get(book.id) },
          this.presenter.item(book, caller).coverUrl,
          context,
        ),
      );
    const path = id ? `/opds/${list}/${encodeURIComponent(id)}` : `/opds/${list}`;
    const feed = { type: ACQUISITION, title, path, parameters, cursor, nextCursor, entries };
    if (['favorites', 'shelves', 'lists', 'editions', 'similar'].includes(list)) return feed;

    const orders = BOOK_ORDERS.map((value) => ({ title: words(`narrow.sort.${value}`), value }));
    const canSort = list === 'authors' || list === 'tags';
    const languages = [
      { title: words('list.keptToLanguages') },
      { title: words('narrow.allLanguages'), value: 'all' },
    ];
    const groupings = [{ title: t('editions.one') }, { title: t('editions.all'), value: 'all' }];
    const links = [
      ...(canSort ? facetLinks(feed, t('order.title'), 'sort', orders, 'best') : []),
      ...(keptToLanguages || parameters.language
        ? facetLinks(feed, words('settings.language'), 'language', languages)
        : []),
      ...facetLinks(feed, t('editions.title'), 'editions', groupings),
    ];
    return { ...feed, links };
  }
}
