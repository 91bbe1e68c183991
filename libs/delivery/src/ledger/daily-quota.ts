import { type Caller, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { Ledger } from './ledger';

/** Midnight, in the server's time zone. */
function dayStart(): number {
  return new Date().setHours(0, 0, 0, 0);
}

/** Counts the different books that a reader got today, by any way and in any format. */
@Injectable()
export class DailyQuota {
  constructor(
    private readonly ledger: Ledger,
    private readonly state: StateDatabase,
  ) {}

  allows({ readerId, dailyQuota }: Caller, bookIds: string[]): boolean {
    if (dailyQuota === null) return true;
    const had = this.ledger.booksSince(readerId, dayStart());
    const withThese = new Set([...had, ...bookIds]).size;
    return withThese === had.length || withThese + this.forgotten(readerId) <= dailyQuota;
  }

  /** Keeps today's bare count of a reader whose rows are about to be erased. */
  carryOver(readerId: number): void {
    const books = this.ledger.booksSince(readerId, dayStart()).length + this.forgotten(readerId);
    if (books > 0)
      this.state.prepared('REPLACE INTO forgotten_quotas VALUES (?, ?, ?)').run(readerId, dayStart(), books);
  }

  prune(): void {
    this.state.prepared('DELETE FROM forgotten_quotas WHERE dayStart < ?').run(dayStart());
  }

  private forgotten(readerId: number): number {
    const query = 'SELECT books FROM forgotten_quotas WHERE readerId = ? AND dayStart = ?';
    return this.state.prepared<{ books: number }>(query).get(readerId, dayStart())?.books ?? 0;
  }
}
