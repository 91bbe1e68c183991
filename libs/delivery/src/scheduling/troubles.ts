import type { DeliveryTrouble } from '@anaquel/contracts';
import { Injectable, Logger } from '@nestjs/common';
import type { DeliveryJob } from '../channel';
import { UPLOAD_BOOK } from '../chat/chat-jobs';
import { DeliveryEvents } from '../delivery-events';
import { MAIL_BOOK } from '../mail/mail-channel';

type Reason = DeliveryTrouble['reason'];

/** A blip is not worth an alert. */
const ALERT_AFTER_MS = 10_000;
const MAX_OUTAGE_WAIT_MS = 30_000;

const ADVICE: Record<Reason, string> = {
  'telegram-unreachable': 'Telegram cannot be reached. Check the network and TELEGRAM_API_ROOT',
  'token-refused': 'Telegram refuses the token. Check TELEGRAM_BOT_TOKEN, on workers too',
  'redis-unreachable': 'Redis cannot be reached. Start it, or check REDIS_URL',
  'no-uploader': 'nothing takes uploads. Start `anaquel worker` with Redis, or raise UPLOAD_CONCURRENCY',
};

/** What keeps every book from going out. Requests wait through it, and use up no attempts. */
@Injectable()
export class Troubles {
  /** By an admin. It is no trouble, and holds up every job just the same. */
  paused = false;
  /** No job for a chat starts before this, while Telegram is away. */
  outageUntil = 0;
  private outageWaves = 0;
  private readonly present = new Map<Reason, DeliveryTrouble>();
  private readonly logger = new Logger('Delivery');
  private alert: NodeJS.Timeout | undefined;
  private alerted = false;

  constructor(private readonly events: DeliveryEvents) {}

  current(): DeliveryTrouble | null {
    return [...this.present.values()][0] ?? null;
  }

  /** Whether a trouble keeps such jobs from running. */
  holdsUp(job: DeliveryJob): boolean {
    return [...this.present.keys()].some(
      (reason) =>
        reason === 'redis-unreachable' ||
        (reason === 'no-uploader' ? job === UPLOAD_BOOK : job !== MAIL_BOOK),
    );
  }

  /** A `detail` of null ends the trouble. */
  set(reason: Reason, detail: string | null): void {
    if (detail === null) return this.clear(reason);
    if (!this.present.has(reason)) this.logger.warn(`Books are waiting: ${ADVICE[reason]} (${detail}).`);
    this.present.set(reason, { reason, detail });
    this.alert ??= setTimeout(() => {
      this.alerted = true;
      this.events.emit('failing', this.current() ?? { reason, detail });
    }, ALERT_AFTER_MS).unref();
  }

  telegramIsAway(reason: Reason, detail: string): void {
    this.set(reason, detail);
    const now = performance.now();
    // Jobs that fail together lengthen the wait only once.
    if (now >= this.outageUntil) {
      this.outageUntil = now + Math.min(500 * 2 ** this.outageWaves++, MAX_OUTAGE_WAIT_MS);
    }
  }

  telegramAnswered(): void {
    this.outageWaves = this.outageUntil = 0;
    this.clear('telegram-unreachable');
    this.clear('token-refused');
  }

  private clear(reason: Reason): void {
    if (!this.present.delete(reason) || this.present.size > 0) return;
    this.logger.log('Books can go out again.');
    clearTimeout(this.alert);
    if (this.alerted) this.events.emit('recovered');
    this.alert = undefined;
    this.alerted = false;
  }
}
