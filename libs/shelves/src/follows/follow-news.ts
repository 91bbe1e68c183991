import { type Book, Catalog, nameId, wholeSeriesId } from '@anaquel/catalog';
import { type Follow, WHOLE_CATALOG } from '@anaquel/contracts';
import { type Caller, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { News } from './news-sender';
import { type Novelty, searchMatches } from './search-matches';

/** Books kept for one follow until its reader is told. A digest names only a few. */
const MAX_NEWS_PER_FOLLOW = 1000;

interface Match {
  kind: Follow['kind'];
  target: string;
  bookId: string;
}

interface WaitingNews extends News {
  /** Call it once the reader has been told. */
  clear(): void;
}

/** A follow may date from before the series was parted from another of its name, or from while it was. */
function seriesIdsOf({ series, authors }: Book): string[] {
  if (!series) return [];
  const whole = wholeSeriesId(series.id);
  return [...new Set([series.id, whole, ...authors.map(({ id }) => whole + id)])];
}

/** New books that readers follow and have not yet been told of. It is stored, so a restart loses none. */
@Injectable()
export class FollowNews {
  constructor(
    private readonly state: StateDatabase,
    private readonly catalog: Catalog,
  ) {}

  /** The number of the last arrival that was compared with the follows. */
  lastArrival(): number {
    return this.state.prepared<number>('SELECT mark FROM follow_mark').pluck().get() ?? 0;
  }

  passArrivals(lastArrival: number): void {
    this.state.prepared('UPDATE follow_mark SET mark = ?').run(lastArrival);
  }

  /** Notes who follows these books. `markSeen` runs in the same commit. */
  async record(novelties: Novelty[], markSeen: () => void): Promise<void> {
    const matches = [...this.nameMatches(novelties), ...(await this.searchMatches(novelties))];
    const insert = this.state.prepared(
      `INSERT OR IGNORE INTO follow_news (readerId, bookId, followId)
       SELECT readerId, :bookId, id FROM follows WHERE kind = :kind AND target = :target
         AND (SELECT count(*) FROM follow_news WHERE followId = follows.id) < ${MAX_NEWS_PER_FOLLOW}`,
    );
    this.state.transaction(() => {
      for (const match of matches) insert.run(match);
      markSeen();
    });
  }

  add(readerId: number, followId: number, bookId: string): void {
    this.state
      .prepared('INSERT OR IGNORE INTO follow_news (readerId, bookId, followId) VALUES (?, ?, ?)')
      .run(readerId, bookId, followId);
  }

  readersWaiting(): number[] {
    return this.state.prepared<number>('SELECT DISTINCT readerId FROM follow_news').pluck().all();
  }

  /** Only books that the caller may see. With no caller, as for a reader who has lost access, there is nothing to tell. */
  for(readerId: number, caller: Caller | null): WaitingNews {
    const rows = this.state
      .prepared<Follow & { bookId: string }>(
        `SELECT id, kind, target, name, bookId FROM follow_news JOIN follows ON id = followId
         WHERE follow_news.readerId = ? ORDER BY follow_news.rowid`,
      )
      .all(readerId);
    const bookIds = [...new Set(rows.map((row) => row.bookId))];
    const books = caller ? this.catalog.byIds(caller.scope, bookIds) : [];
    const visible = new Set(books.map((book) => book.id));
    const follows = new Map<number, Follow>();
    for (const { bookId, ...follow } of rows) if (visible.has(bookId)) follows.set(follow.id, follow);

    const remove = this.state.prepared(
      'DELETE FROM follow_news WHERE readerId = ? AND bookId IN (SELECT value FROM json_each(?))',
    );
    return {
      books,
      follows: [...follows.values()],
      clear: () => void remove.run(readerId, JSON.stringify(bookIds)),
    };
  }

  private nameMatches(novelties: Novelty[]): Match[] {
    const ids = novelties.map(({ bookId }) => bookId);
    const books = new Map(this.catalog.byIds(WHOLE_CATALOG, ids).map((book) => [book.id, book]));
    return novelties.flatMap(({ bookId, before }): Match[] => {
      const book = books.get(bookId);
      if (!book) return [];
      const authors = book.authors.filter(({ id }) => !before?.authors.map(nameId).includes(id));
      const wasInSeries = before?.series && book.series && nameId(before.series) === nameId(book.series.name);
      return [
        ...authors.map(({ id }) => ({ kind: 'author' as const, target: id, bookId })),
        ...(wasInSeries ? [] : seriesIdsOf(book)).map((target) => ({
          kind: 'series' as const,
          target,
          bookId,
        })),
      ];
    });
  }

  private async searchMatches(novelties: Novelty[]): Promise<Match[]> {
    // As it was typed: `target` is in lower case, which can make it longer than a search may be.
    const searches = this.state
      .prepared<{ target: string; text: string }>(
        "SELECT target, name AS text FROM follows WHERE kind = 'search' GROUP BY target",
      )
      .all();
    const matches: Match[] = [];
    for await (const [{ target }, found] of searchMatches(this.catalog, searches, novelties))
      for (const bookId of found) matches.push({ kind: 'search', target, bookId });
    return matches;
  }
}
