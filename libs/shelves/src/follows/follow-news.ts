import { setImmediate } from 'node:timers/promises';
import { type Book, Catalog, wholeSeriesId } from '@anaquel/catalog';
import { type Follow, WHOLE_CATALOG } from '@anaquel/contracts';
import { type Caller, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { News } from './news-sender';

/** How long matching may hold the process before it lets requests through. */
const TURN_MILLISECONDS = 1;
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

  /** The number of the last arrival that `record` has seen. */
  lastArrival(): number {
    return this.state.prepared<number>('SELECT mark FROM follow_mark').pluck().get() ?? 0;
  }

  /** Notes who follows these books, and that their arrivals have been seen, in one commit. */
  async record(bookIds: string[], lastArrival: number): Promise<void> {
    const matches = [...this.nameMatches(bookIds), ...(await this.searchMatches(bookIds))];
    const insert = this.state.prepared(
      `INSERT OR IGNORE INTO follow_news (readerId, bookId, followId)
       SELECT readerId, :bookId, id FROM follows WHERE kind = :kind AND target = :target
         AND (SELECT count(*) FROM follow_news WHERE followId = follows.id) < ${MAX_NEWS_PER_FOLLOW}`,
    );
    this.state.transaction(() => {
      for (const match of matches) insert.run(match);
      this.state.prepared('UPDATE follow_mark SET mark = ?').run(lastArrival);
    });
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

  private nameMatches(bookIds: string[]): Match[] {
    return this.catalog
      .byIds(WHOLE_CATALOG, bookIds)
      .flatMap((book): Match[] => [
        ...book.authors.map(({ id }) => ({ kind: 'author' as const, target: id, bookId: book.id })),
        ...seriesIdsOf(book).map((target) => ({ kind: 'series' as const, target, bookId: book.id })),
      ]);
  }

  private async searchMatches(bookIds: string[]): Promise<Match[]> {
    const searches = this.state.prepared<string>("SELECT DISTINCT target FROM follows WHERE kind = 'search'");
    const matches: Match[] = [];
    let turnEnd = performance.now() + TURN_MILLISECONDS;
    for (const target of searches.pluck().all()) {
      const found = this.catalog.matching(WHOLE_CATALOG, { q: target }, bookIds);
      for (const bookId of found) matches.push({ kind: 'search', target, bookId });
      if (performance.now() < turnEnd) continue;
      await setImmediate();
      turnEnd = performance.now() + TURN_MILLISECONDS;
    }
    return matches;
  }
}
