import type { MissedSearch, Page, PageQuery } from '@anaquel/contracts';
import { messageOf, positionOfCursor, StateDatabase } from '@anaquel/platform';
import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { foldName } from '../text/fold';

const KEPT_FREQUENT = 500;
const KEPT_RECENT = 500;
const SAVE_AFTER_MS = 60_000;

/** Searches that found nothing, without who asked. They gather in memory, so that no search waits for the disk. */
@Injectable()
export class MissedSearches implements OnModuleDestroy {
  private readonly unsaved = new Map<string, { query: string; times: number }>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly state: StateDatabase) {}

  record(query: string): void {
    const words = foldName(query);
    const times = (this.unsaved.get(words)?.times ?? 0) + 1;
    if (times > 1 || this.unsaved.size < KEPT_RECENT) this.unsaved.set(words, { query, times });
    this.timer ??= setTimeout(() => this.save(), SAVE_AFTER_MS).unref();
  }

  /** Most frequent first. */
  page({ limit, cursor }: PageQuery): Page<MissedSearch> {
    this.save();
    const offset = positionOfCursor(cursor) ?? 0;
    const rows = this.state
      .prepared<MissedSearch>(
        `SELECT query, times, date(last_at / 1000, 'unixepoch') AS lastDay,
           strftime('%FT%TZ', last_at / 1800000 * 1800, 'unixepoch') AS lastAt FROM missed_searches
         ORDER BY times DESC, last_at DESC, words LIMIT ? OFFSET ?`,
      )
      .all(limit + 1, offset);
    return { items: rows.slice(0, limit), nextCursor: rows.length > limit ? String(offset + limit) : null };
  }

  clear(): void {
    this.unsaved.clear();
    this.state.prepared('DELETE FROM missed_searches').run();
  }

  onModuleDestroy(): void {
    this.save();
  }

  private save(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.unsaved.size === 0) return;
    try {
      this.state.transaction(() => {
        const add = this.state.prepared(
          `INSERT INTO missed_searches VALUES (?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET times = times + excluded.times, last_at = excluded.last_at`,
        );
        for (const [words, { query, times }] of this.unsaved) add.run(words, query, times, Date.now());
        // The recent ones stay too, or a new search could never become frequent.
        this.state
          .prepared(
            `DELETE FROM missed_searches
             WHERE words NOT IN (SELECT words FROM missed_searches ORDER BY times DESC LIMIT ${KEPT_FREQUENT})
               AND words NOT IN (SELECT words FROM missed_searches ORDER BY last_at DESC LIMIT ${KEPT_RECENT})`,
          )
          .run();
      });
      this.unsaved.clear();
    } catch (error) {
      new Logger('Catalog').warn(`Cannot save the searches that found nothing: ${messageOf(error)}`);
    }
  }
}
