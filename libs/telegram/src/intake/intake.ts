import { FairShare, RateLimiter } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Update } from 'telegraf/types';
import { Dispatcher } from '../handling/dispatcher';
import { UpdateErrors } from '../handling/update-errors';
import { type ClassifiedUpdate, classifyUpdate, type UpdateClass } from './classify-update';
import { type PoolStatus, UpdatePool } from './update-pool';

const REMEMBERED_UPDATES = 20_000;
const WARNING_INTERVAL_SECONDS = 30;

const AT_ONCE = Promise.resolve();

interface ClassRule {
  /** Acknowledged only once its handler has answered. */
  isAcknowledgedLate: boolean;
  /** A chat gets about one answer a second, so without this bound one chat could fill the pool. */
  laneCapacity: number;
  /** For each user. */
  limit?: RateLimiter;
}

interface IntakeStatus extends PoolStatus {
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
  private readonly acknowledgements = new LRUCache<number, Promise<void>>({ max: REMEMBERED_UPDATES });
  private readonly rules: Record<UpdateClass, ClassRule> = {
    chat: { isAcknowledgedLate: false, laneCapacity: 40, limit: new RateLimiter(30, 2) },
    durable: { isAcknowledgedLate: true, laneCapacity: 120, limit: new RateLimiter(120, 2) },
    link: { isAcknowledgedLate: true, laneCapacity: 10, limit: new RateLimiter(10, 1) },
    file: { isAcknowledgedLate: false, laneCapacity: 120, limit: new RateLimiter(120, 5) },
    inline: { isAcknowledgedLate: false, laneCapacity: 60, limit: new RateLimiter(60, 15) },
    event: { isAcknowledgedLate: false, laneCapacity: Infinity },
  };
  private readonly warnings = new RateLimiter(1, 1 / WARNING_INTERVAL_SECONDS);
  private readonly share = new FairShare({ alwaysRests: true });
  private isOpen = true;
  private deferred = 0;
  private throttled = 0;

  constructor(
    private readonly pool: UpdatePool,
    private readonly dispatcher: Dispatcher,
    private readonly errors: UpdateErrors,
  ) {}

  /** Resolves when the update may be acknowledged. Null means that Telegram must keep it for now. */
  accept(update: Update): Promise<void> | null {
    const known = this.acknowledgements.get(update.update_id);
    if (known) return known;
    if (!this.isOpen || this.pool.isFull) {
      this.deferred++;
      return null;
    }
    const acknowledgement = this.enqueue(update, classifyUpdate(update));
    this.acknowledgements.set(update.update_id, acknowledgement);
    return acknowledgement;
  }

  /** Takes no more updates, and resolves when those already taken have been handled. */
  drain(): Promise<void> {
    this.isOpen = false;
    return this.pool.downTo(0);
  }

  status(): IntakeStatus {
    const { deferred, throttled } = this;
    return { ...this.pool.status(), failed: this.errors.count, deferred, throttled };
  }

  private enqueue(update: Update, { kind, updateClass, chatId, userId }: ClassifiedUpdate): Promise<void> {
    const { isAcknowledgedLate, laneCapacity, limit } = this.rules[updateClass];
    const lane = `${updateClass} ${chatId ?? userId}`;
    const tooFast = this.pool.lengthOf(lane) >= laneCapacity || limit?.allows(userId ?? 0) === false;
    if (tooFast) {
      this.throttled++;
      if (chatId === null || !this.warnings.allows(chatId)) return AT_ONCE;
    }
    // With polling, an update that is not acknowledged holds up all later ones, so it skips its chat's queue.
    const task = {
      lane,
      kind,
      chatId,
      inOrder: !isAcknowledgedLate,
      urgent: isAcknowledgedLate || kind !== 'message',
    };
    const answered = new Promise<void>((onAnswered) =>
      this.pool.add({
        ...task,
        run: async () => {
          await this.share.turn(userId ?? 0);
          await this.dispatcher.handle(update, { tooFast, onAnswered }).then(onAnswered);
        },
      }),
    );
    return isAcknowledgedLate ? answered : AT_ONCE;
  }
}
