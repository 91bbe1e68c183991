import { setImmediate } from 'node:timers/promises';
import { type Book, Catalog } from '@anaquel/catalog';
import { type Follow, WHOLE_CATALOG } from '@anaquel/contracts';
import { type Caller, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';

/** How long matching may hold the process before it lets requests through. */
const TURN_MILLISECONDS = 1;
/** Books kept for one follow until its reader is told. A digest names only a few. */
const MAX_NEWS_PER_FOLLOW = 1000;

interface Match {
  kind: Follow['kind'];
  target: string;
  bookId: string;
}

export interface News {
  /** Only those that the reader may see. */
  books: Book[];
  follows: Follow[];
  /** Call it once the reader has been told. */
  clear(): void;
}

/** New books that readers follow and have not yet been told of. It is stored, so a restart loses none. */
@Injectable()
export class FollowNews {
  constructor(
    private readonly state: StateDatabase,
    private readonly catalog: Catalog,
  ) {}

  /** The last arrival that `record` has seen. */
  mark(): number {
    return this.state.prepared<number>('SELECT mark FROM follow_mark').pluck().get() ?? 0;
  }

  /** Notes who follows these books and moves the mark past them, in one commit. */
  async record(bookIds: string[], mark: number): Promise<void> {
    const matches = [...this.nameMatches(bookIds), ...(await this.searchMatches(bookIds))];
    const insert = this.state.prepared(
      `INSERT OR IGNORE INTO follow_news (readerId, bookId, followId)
       SELECT readerId, :bookId, id FROM follows WHERE kind = :kind AND target = :target
         AND (SELECT count(*) FROM follow_news WHERE followId = follows.id) < ${MAX_NEWS_PER_FOLLOW}`,
    );
    this.state.transaction(() => {
      for (const match of matches) insert.run(match);
      this.state.prepared('UPDATE follow_mark SET mark = ?').run(mark);
    });
  }

  readersWaiting(): number[] {
    return this.state.prepared<number>('SELECT DISTINCT readerId FROM follow_news').pluck().all();
  }

  /** With no caller, as for a reader who has lost access, there is nothing to tell. */
  for(readerId: number, caller: Caller | null): News {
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
      .flatMap(({ id: bookId, authors, series }): Match[] => [
        ...authors.map((author) => ({ kind: 'author' as const, target: author.id, bookId })),
        ...(series ? [{ kind: 'series' as const, target: series.id, bookId }] : []),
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
