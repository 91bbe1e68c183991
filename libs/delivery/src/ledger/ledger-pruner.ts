import { messageOf } from '@anaquel/platform';
import { Injectable, Logger, type OnModuleDestroy, type OnApplicationBootstrap } from '@nestjs/common';
import { DailyQuota } from './daily-quota';
import { Ledger } from './ledger';

const DAY_MS = 86_400_000;
const KEEP_DAYS = 90;
/** Small enough that a request never waits long behind one batch. */
const BATCH_ROWS = 200;
const BATCH_GAP_MS = 50;
const FIRST_RUN_MS = 5000;

/** Deletes old finished rows, soon after the start and then daily. */
@Injectable()
export class LedgerPruner implements OnApplicationBootstrap, OnModuleDestroy {
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly ledger: Ledger,
    private readonly quota: DailyQuota,
  ) {}

  onApplicationBootstrap(): void {
    this.pruneIn(FIRST_RUN_MS);
  }

  onModuleDestroy(): void {
    clearTimeout(this.timer);
  }

  private pruneIn(milliseconds: number): void {
    this.timer = setTimeout(
      () => this.pruneIn(this.pruneBatch() ? BATCH_GAP_MS : DAY_MS),
      milliseconds,
    ).unref();
  }

  /** Returns whether there may be more. */
  private pruneBatch(): boolean {
    try {
      this.quota.prune();
      return this.ledger.prune(Date.now() - KEEP_DAYS * DAY_MS, BATCH_ROWS) > 0;
    } catch (error) {
      new Logger('Delivery').warn(`Cannot prune old deliveries: ${messageOf(error)}`);
      return false;
    }
  }
}
