import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Update } from 'telegraf/types';
import { Dispatcher } from '../handling/dispatcher';
import { Failures } from '../handling/failures';
import { RateLimit } from './rate-limit';
import { triage, type Triage } from './triage';
import { type PoolStatus, UpdatePool } from './update-pool';

const REMEMBERED_UPDATES = 20_000;
/** A chat can get only about one answer a second, so without a bound one chat could fill the pool. */
const LANE_CAPACITY = 40;
const WARNING_INTERVAL_SECONDS = 30;

const AT_ONCE = Promise.resolve();

export interface IntakeStatus extends PoolStatus {
  /** Handlers that threw or timed out. */
  failed: number;
  /** Left with Telegram for later, because the pool was full. */
  deferred: number;
  /** Skipped, because their sender was over the rate limit. */
  throttled: number;
}

/** The one way in for updates, from the webhook or from polling. */
@Injectable()
export class Intake {
  private readonly receipts = new LRUCache<number, Promise<void>>({ max: REMEMBERED_UPDATES });
  private readonly limits = { chat: new RateLimit(30, 2), inline: new RateLimit(60, 15) };
  private readonly warnings = new RateLimit(1, 1 / WARNING_INTERVAL_SECONDS);
  private isOpen = true;
  private deferred = 0;
  private throttled = 0;

  constructor(
    private readonly pool: UpdatePool,
    private readonly dispatcher: Dispatcher,
    private readonly failures: Failures,
  ) {}

  /** Resolves when the update may be acknowledged. Null means that Telegram must keep it for now. */
  accept(update: Update): Promise<void> | null {
    const known = this.receipts.get(update.update_id);
    if (known) return known;
    if (!this.isOpen || this.pool.isFull) {
      this.deferred++;
      return null;
    }
    const receipt = this.enqueue(update, triage(update));
    this.receipts.set(update.update_id, receipt);
    return receipt;
  }

  /** Takes no more updates, and resolves when those already taken have been handled. */
  drain(): Promise<void> {
    this.isOpen = false;
    return this.pool.downTo(0);
  }

  status(): IntakeStatus {
    const { deferred, throttled } = this;
    return { ...this.pool.status(), failed: this.failures.count, deferred, throttled };
  }

  private enqueue(update: Update, { kind, traffic, chatId, userId }: Triage): Promise<void> {
    const lane = `${traffic} ${chatId ?? userId}`;
    const task = { lane, kind, chatId, urgent: kind !== 'message' };
    if (traffic === 'durable') {
      return new Promise((onAnswered) =>
        this.pool.add({
          ...task,
          run: () => this.dispatcher.handle(update, { onAnswered }).then(onAnswered),
        }),
      );
    }

    const tooFast =
      traffic !== 'event' &&
      (this.pool.lengthOf(lane) >= LANE_CAPACITY || !this.limits[traffic].allows(userId ?? 0));
    if (tooFast) this.throttled++;
    if (!tooFast || (traffic === 'chat' && this.warnings.allows(chatId ?? 0))) {
      this.pool.add({ ...task, run: () => this.dispatcher.handle(update, { tooFast }) });
    }
    return AT_ONCE;
  }
}
