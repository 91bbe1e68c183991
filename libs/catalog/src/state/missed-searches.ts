import { setImmediate } from 'node:timers/promises';
import type { MissedSearch, Page, PageQuery } from '@anaquel/contracts';
import { messageOf, positionOfCursor, StateDatabase } from '@anaquel/platform';
import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { foldName } from '../text/fold';
import { type Miss, Typing } from './typing';

const KEPT_FREQUENT = 500;
const KEPT_RECENT = 500;
const MAX_UNSAVED = 500;
const SAVE_AFTER_MS = 60_000;

/** Searches for what the library lacks, without who asked. They gather in memory, so that no search waits for the disk. */
@Injectable()
export class MissedSearches implements OnModuleDestroy {
  private readonly unsaved: Miss[] = [];
  private readonly typing = new Map<number, Typing>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly state: StateDatabase) {}

  /** Takes every search, a miss or not: of those that one reader types in a row, only the last can count. */
  note(text: string, miss: Miss | null, asker?: number): void {
    let meant = miss ? [miss] : [];
    if (asker !== undefined) {
      if (!this.typing.has(asker)) this.typing.set(asker, new Typing());
      meant = this.typing.get(asker)!.next(text, miss);
    }
    if (this.unsaved.length < MAX_UNSAVED) this.unsaved.push(...meant);
    if (miss) this.timer ??= setTimeout(() => void this.saveSettled(), SAVE_AFTER_MS).unref();
  }

  /** Most frequent first. */
  page({ limit, cursor }: PageQuery): Page<MissedSearch> {
    this.endTyping();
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
    this.endTyping();
    this.unsaved.length = 0;
    this.state.prepared('DELETE FROM missed_searches').run();
  }

  onModuleDestroy(): void {
    clearTimeout(this.timer);
    this.endTyping();
    this.save();
  }

  /** Checking a miss may take another search, so requests are answered between them. */
  private async saveSettled(): Promise<void> {
    this.timer = undefined;
    this.endTyping((typing) => typing.isOver);
    if (this.typing.size > 0) this.timer = setTimeout(() => void this.saveSettled(), SAVE_AFTER_MS).unref();
    for (const miss of [...this.unsaved]) {
      const isLacking = miss.isLacking();
      miss.isLacking = () => isLacking;
      await setImmediate();
    }
    this.save();
  }

  private endTyping(which: (typing: Typing) => boolean = () => true): void {
    for (const [asker, typing] of this.typing) {
      if (!which(typing)) continue;
      this.unsaved.push(...typing.end());
      this.typing.delete(asker);
    }
  }

  private save(): void {
    const misses = this.unsaved.splice(0).filter((miss) => miss.isLacking());
    if (misses.length === 0) return;
    try {
      this.state.transaction(() => {
        const add = this.state.prepared(
          `INSERT INTO missed_searches VALUES (?, ?, 1, ?)
           ON CONFLICT DO UPDATE SET times = times + 1, last_at = excluded.last_at`,
        );
        for (const { query } of misses) add.run(foldName(query), query, Date.now());
        // The recent ones stay too, or a new search could never become frequent.
        this.state
          .prepared(
            `DELETE FROM missed_searches
             WHERE words NOT IN (SELECT words FROM missed_searches ORDER BY times DESC LIMIT ${KEPT_FREQUENT})
               AND words NOT IN (SELECT words FROM missed_searches ORDER BY last_at DESC LIMIT ${KEPT_RECENT})`,
          )
          .run();
      });
    } catch (error) {
      new Logger('Catalog').warn(`Cannot save the missed searches: ${messageOf(error)}`);
    }
  }
}
