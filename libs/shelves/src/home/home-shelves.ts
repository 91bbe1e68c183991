import { type Book, Catalog, Popularity } from '@anaquel/catalog';
import type { SHELF_KINDS } from '@anaquel/contracts';
import type { Caller } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Favorites } from '../favorites/favorites';
import { History } from '../history/history';

const SHELF_LENGTH = 12;
/** How far back in the history a series counts as being read. */
const RECENT_BOOKS = 40;
/** More than a shelf, since the caller's scope may hide some. */
const POPULAR_CANDIDATES = 48;

/** The rows of covers on the home page. */
@Injectable()
export class HomeShelves {
  /** Kept for a while, so that the shelf does not change under a reader who comes back to it. */
  private readonly randomPicks = new LRUCache<number, string[]>({ max: 1000, ttl: 3_600_000 });

  constructor(
    private readonly catalog: Catalog,
    private readonly popularity: Popularity,
    private readonly favorites: Favorites,
    private readonly history: History,
  ) {}

  for(caller: Caller): Record<(typeof SHELF_KINDS)[number], Book[]> {
    const { scope } = caller;
    const limit = SHELF_LENGTH;
    return {
      'next-in-series': this.nextInSeries(caller),
      new: this.catalog.books(scope, { sort: 'newest', limit }).items,
      popular: this.catalog.byIds(scope, this.popularity.top(POPULAR_CANDIDATES)).slice(0, limit),
      favorites: this.favorites.page(caller, { limit }).items,
      random: this.random(caller),
    };
  }

  private random({ readerId, scope }: Caller): Book[] {
    const picked = this.catalog.byIds(scope, this.randomPicks.get(readerId) ?? []);
    if (picked.length === SHELF_LENGTH) return picked;
    const { items } = this.catalog.books(scope, { sort: 'random', limit: SHELF_LENGTH });
    this.randomPicks.set(
      readerId,
      items.map(({ id }) => id),
    );
    return items;
  }

  /** For each series being read, the book after the furthest one received. */
  private nextInSeries(caller: Caller): Book[] {
    const furthest = new Map<string, Book>();
    for (const { book } of this.history.page(caller, { limit: RECENT_BOOKS }).items) {
      if (!book.series) continue;
      const reached = furthest.get(book.series.id)?.series?.index ?? -Infinity;
      if ((book.series.index ?? -1) > reached) furthest.set(book.series.id, book);
    }
    return [...furthest.values()]
      .flatMap((book) => this.catalog.nextInSeries(caller.scope, book) ?? [])
      .filter((next) => !this.history.has(caller.readerId, next.id))
      .slice(0, SHELF_LENGTH);
  }
}
