import { type Book, type BookQuery, type BookResults, Catalog } from '@anaquel/catalog';
import { READING_STATUSES } from '@anaquel/contracts';
import { translator } from '@anaquel/i18n';
import { type Caller, Refusal } from '@anaquel/platform';
import { CuratedLists, Favorites, ListedBooks, ListViewers, Readings } from '@anaquel/shelves';
import { Injectable } from '@nestjs/common';

const MOST_RELATED = 20;

export const NAME_KINDS = { authors: 'author', series: 'series', tags: 'tag' } as const;
export type NameList = keyof typeof NAME_KINDS;

/** Lists of the books of one author, series, tag, book, shelf or curated list. */
export const LISTS_BY_ID = ['authors', 'series', 'tags', 'editions', 'similar', 'shelves', 'lists'] as const;
export const LISTS = ['new', 'best', 'favorites', 'search', ...LISTS_BY_ID] as const;
export type ListName = (typeof LISTS)[number];

export interface ListQuery extends Pick<BookQuery, 'q' | 'cursor' | 'offset' | 'sort' | 'language'> {
  id?: string;
  limit: number;
  /** Lists every edition, in place of one for each work. */
  editions?: 'all';
}

export interface BookList extends BookResults {
  title: string;
  /** A curated list's, by book id. */
  notes?: Map<string, string>;
}

function notFound(): never {
  throw new Refusal('not-found', 'not-found', 'That is not in the library.');
}

function whole(items: Book[]): BookResults {
  return { items, nextCursor: null };
}

/** The lists that both the feeds and the e-ink page show. */
@Injectable()
export class BookLists {
  constructor(
    private readonly catalog: Catalog,
    private readonly favorites: Favorites,
    private readonly readings: Readings,
    private readonly viewers: ListViewers,
    private readonly curated: CuratedLists,
    private readonly listed: ListedBooks,
  ) {}

  async read(
    caller: Caller,
    list: ListName,
    { id = '', q, editions, ...query }: ListQuery,
  ): Promise<BookList> {
    const { scope } = caller;
    const t = await translator(caller.locale, 'devices');
    const find = (base: BookQuery): BookResults =>
      this.catalog.books(scope, {
        ...base,
        ...query,
        sort: query.sort ?? base.sort,
        group: editions ? undefined : 'works',
        preferences: caller,
        asker: caller.readerId,
      });

    switch (list) {
      case 'new':
      case 'best':
        return { title: t(`lists.${list}`), ...find({ sort: list === 'new' ? 'newest' : 'best' }) };
      case 'favorites':
        return { title: t('lists.favorites'), ...this.favorites.page(caller, query) };
      case 'shelves': {
        const status = READING_STATUSES.find((one) => one === id) ?? notFound();
        const title = (await translator(caller.locale, 'reading'))(`shelves.${status}`);
        return { title, ...this.readings.books(caller, status, query) };
      }
      case 'lists': {
        const viewer = await this.viewers.of(caller);
        const { name } = await this.curated.get(viewer, id);
        const { items, nextCursor } = this.listed.page(viewer, id, query);
        const notes = new Map(items.map(({ book, note }) => [book.id, note]));
        return { title: name, items: items.map(({ book }) => book), nextCursor, notes };
      }
      case 'search': {
        const found = find({ q });
        const title = found.unsure
          ? (await translator(caller.locale, 'bot'))('list.notHere', { query: found.wanted ?? q })
          : t('resultsFor', { query: found.correctedQuery ?? q ?? '' });
        return { title, ...found };
      }
      case 'editions':
      case 'similar': {
        const book = this.catalog.book(scope, id) ?? notFound();
        const { title } = book;
        const words = await translator(caller.locale, 'bot');
        return list === 'editions'
          ? {
              title: words('list.editionsOf', { title }),
              ...whole([book, ...this.catalog.editions(scope, book.id, caller)]),
            }
          : {
              title: words('list.similar', { title }),
              ...whole(this.catalog.similar(scope, book.id, { limit: MOST_RELATED, preferences: caller })),
            };
      }
      default: {
        const named = this.catalog.name(scope, NAME_KINDS[list], id) ?? notFound();
        return {
          title: named.name,
          ...find({ [NAME_KINDS[list]]: named.id, sort: list === 'series' ? undefined : 'best' }),
        };
      }
    }
  }
}
