import type { Caller } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { Ledger } from './ledger';
import { Statements } from './statements';

/** Midnight, in the server's time zone. */
function dayStart(): number {
  return new Date().setHours(0, 0, 0, 0);
}

/** Counts the different books that a reader got today, by any way and in any format. */
@Injectable()
export class DailyQuota {
  constructor(
    private readonly ledger: Ledger,
    private readonly sql: Statements,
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
    if (books > 0) this.sql.run('REPLACE INTO forgotten_quotas VALUES (?, ?, ?)', readerId, dayStart(), books);
  }

  prune(): void {
    this.sql.run('DELETE FROM forgotten_quotas WHERE dayStart < ?', dayStart());
  }

  private forgotten(readerId: number): number {
    const query = 'SELECT books FROM forgotten_quotas WHERE readerId = ? AND dayStart = ?';
    return this.sql.get<{ books: number }>(query, readerId, dayStart())?.books ?? 0;
  }
}
