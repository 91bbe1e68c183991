import { type Caller, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { DeliveryRow } from './delivery.entity';

/** For each reader. Mail providers suspend senders who pass a few hundred a day. */
const MAILINGS_A_DAY = 50;
const OF_THE_DAY = 'readerId = @readerId AND id >= @start AND requestedAt >= @start AND requestedAt < @end';

interface ReaderDay {
  readerId: number;
  start: number;
  end: number;
}

/** From midnight to midnight, in the server's time zone. */
function dayOf(readerId: number, time = Date.now()): ReaderDay {
  return { readerId, start: new Date(time).setHours(0, 0, 0, 0), end: new Date(time).setHours(24, 0, 0, 0) };
}

/** Counts the different books that a reader asks for in a day, by any way and in any format, and their mailings. */
@Injectable()
export class DailyQuota {
  constructor(private readonly state: StateDatabase) {}

  allows({ readerId, dailyQuota }: Caller, bookIds: string[]): boolean {
    return this.fits(dailyQuota, dayOf(readerId), bookIds);
  }

  /** When a row leaves, under the quota as it is by then. What was asked for later and still waits is behind it. */
  stillAllows({ dailyQuota }: Caller, { id, readerId, bookId, requestedAt }: DeliveryRow): boolean {
    return this.fits(dailyQuota, dayOf(readerId, requestedAt), [bookId], id);
  }

  allowsMailing(readerId: number): boolean {
    return this.mailings(dayOf(readerId)) < MAILINGS_A_DAY;
  }

  /** Keeps today's bare counts of a reader whose rows are about to be erased. */
  carryOver(readerId: number): void {
    const day = dayOf(readerId);
    const books = this.books(day).length + this.forgotten(day).books;
    if (books === 0) return;
    this.state
      .prepared('REPLACE INTO forgotten_quotas VALUES (?, ?, ?, ?)')
      .run(readerId, day.start, books, this.mailings(day));
  }

  prune(): void {
    this.state.prepared('DELETE FROM forgotten_quotas WHERE dayStart < ?').run(dayOf(0).start);
  }

  private fits(quota: number | null, day: ReaderDay, bookIds: string[], waitingBefore?: number): boolean {
    if (quota === null) return true;
    const had = this.books(day, waitingBefore);
    const withThese = new Set([...had, ...bookIds]).size;
    return withThese === had.length || withThese + this.forgotten(day).books <= quota;
  }

  private books(day: ReaderDay, waitingBefore = Number.MAX_SAFE_INTEGER): string[] {
    const query = `SELECT DISTINCT bookId FROM deliveries
      WHERE ${OF_THE_DAY} AND (+status = 'sent' OR +status = 'queued' AND id < @waitingBefore)`;
    return this.state
      .prepared<string>(query)
      .pluck()
      .all({ ...day, waitingBefore });
  }

  private mailings(day: ReaderDay): number {
    const query = `SELECT count(*) FROM deliveries
      WHERE ${OF_THE_DAY} AND destination = 'email' AND (status <> 'failed' OR reason = 'mail-unconfirmed')`;
    return (this.state.prepared<number>(query).pluck().get(day) ?? 0) + this.forgotten(day).mailings;
  }

  private forgotten({ readerId, start }: ReaderDay): { books: number; mailings: number } {
    const query = 'SELECT books, mailings FROM forgotten_quotas WHERE readerId = ? AND dayStart = ?';
    const counts = this.state.prepared<{ books: number; mailings: number }>(query).get(readerId, start);
    return counts ?? { books: 0, mailings: 0 };
  }
}
