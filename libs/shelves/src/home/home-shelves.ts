import { type Book, Catalog, isGoodStart, isStray, Popularity } from '@anaquel/catalog';
import type { SHELF_KINDS } from '@anaquel/contracts';
import type { Caller } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { Favorites } from '../favorites/favorites';
import { History } from '../history/history';
import { Readings } from '../reading/readings';

const SHELF_LENGTH = 12;
/** More than a shelf, since some are not worth suggesting, or are out of the caller's scope. */
const CANDIDATES = 36;
/** How far back among the finished books a series counts as being read. */
const RECENT_BOOKS = 40;
/** Suggestions start from one of this many latest favourites, or else latest books. */
const LIKED_BOOKS = 5;
/** Fewer deliveries would tell a family what one of them is reading. */
const POPULAR_FROM = 3;
/** Shelves hold still this long, so that they do not change under a reader who comes back to them. */
const STEADY_MS = 3_600_000;

export interface HomeShelf {
  kind: (typeof SHELF_KINDS)[number];
  books: Book[];
  /** The book that the suggestions start from. */
  because?: Book;
  /** How far the reader is in each book, by its id. */
  progress?: Record<string, number>;
}

/** The rows of covers on the home page. */
@Injectable()
export class HomeShelves {
  constructor(
    private readonly catalog: Catalog,
    private readonly popularity: Popularity,
    private readonly favorites: Favorites,
    private readonly history: History,
    private readonly readings: Readings,
  ) {}

  /** Without the empty ones. */
  for(caller: Caller): HomeShelf[] {
    const { scope, readerId } = caller;
    const period = Math.floor(Date.now() / STEADY_MS);
    const works = { group: 'works', preferences: caller, limit: CANDIDATES } as const;
    const received = this.history.page(caller, { limit: LIKED_BOOKS }).items.map(({ book }) => book);
    const favorites = this.favorites.page(caller, { limit: SHELF_LENGTH }).items;
    const liked = (favorites.length > 0 ? favorites : received).slice(0, LIKED_BOOKS);
    const newest = this.catalog.books(scope, { ...works, sort: 'newest' }).items;
    const mayShow = (id: string): boolean =>
      this.popularity.deliveries(id) >= POPULAR_FROM || this.history.has(readerId, id);
    const popular = this.catalog.worksOf(scope, this.popularity.top(CANDIDATES).filter(mayShow), caller);
    const random = this.catalog.books(scope, {
      ...works,
      sort: 'random',
      seed: `${readerId} ${period}`,
    }).items;

    const shelves: HomeShelf[] = [
      this.continueReading(caller),
      { kind: 'next-in-series', books: this.nextInSeries(caller) },
      ...(liked.length > 0 ? [this.forYou(caller, liked[period % liked.length]!)] : []),
      { kind: 'new', books: newest.filter((book) => !isStray(book)) },
      { kind: 'popular', books: popular.filter((book) => !isStray(book)) },
      { kind: 'favorites', books: favorites },
      { kind: 'random', books: random.filter(isGoodStart) },
    ];
    const filled = shelves.filter(({ books }) => books.length > 0);
    // A library of nothing but magazines is still not an empty one.
    if (filled.length === 0 && newest.length > 0) filled.push({ kind: 'new', books: newest });
    return filled.map((shelf) => ({ ...shelf, books: shelf.books.slice(0, SHELF_LENGTH) }));
  }

  private continueReading(caller: Caller): HomeShelf {
    const { items } = this.readings.page(caller, 'reading', { limit: SHELF_LENGTH });
    return {
      kind: 'continue-reading',
      books: items.map(({ book }) => book),
      progress: Object.fromEntries(items.map(({ book, entry }) => [book.id, entry.progress])),
    };
  }

  private forYou(caller: Caller, because: Book): HomeShelf {
    const { scope, readerId } = caller;
    const isKnown = ({ id }: Book): boolean =>
      this.history.has(readerId, id) ||
      this.favorites.has(readerId, id) ||
      this.readings.of(readerId, id).status !== null;
    const editionsOf = (book: Book): Book[] =>
      book.editions! > 1 ? [book, ...this.catalog.editions(scope, book.id)] : [book];
    const similar = this.catalog.similar(scope, because.id, { limit: SHELF_LENGTH * 2, preferences: caller });
    return {
      kind: 'for-you',
      because,
      books: similar.filter((book) => isGoodStart(book) && !editionsOf(book).some(isKnown)),
    };
  }

  /** For each series being read, the book after the furthest one finished, until it is begun. */
  private nextInSeries(caller: Caller): Book[] {
    const furthest = new Map<string, Book>();
    for (const book of this.readings.books(caller, 'read', { limit: RECENT_BOOKS }).items) {
      if (!book.series) continue;
      const reached = furthest.get(book.series.id)?.series?.index ?? -Infinity;
      if ((book.series.index ?? -1) > reached) furthest.set(book.series.id, book);
    }
    return [...furthest.values()]
      .slice(0, SHELF_LENGTH)
      .flatMap((book) => this.readings.nextInSeries(caller, book) ?? [])
      .filter((next) => this.readings.of(caller.readerId, next.id).status !== 'reading');
  }
}
