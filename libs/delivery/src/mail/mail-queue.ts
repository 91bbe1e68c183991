import type { FailureReason } from '@anaquel/contracts';
import { Shutdown, StateDatabase } from '@anaquel/platform';
import { Injectable, Logger, type OnModuleDestroy, type OnApplicationBootstrap } from '@nestjs/common';
import type { DeliveryRow } from '../ledger/delivery-row';
import { Ledger } from '../ledger/ledger';
import { Receipts } from '../ledger/receipts';
import { Totals } from '../ledger/totals';
import { Scheduler } from '../scheduling/scheduler';
import { Mailer, type MailFailure } from './mailer';

/** The wait triples each time: nine attempts take about an hour, which outlasts greylisting. */
const MAX_ATTEMPTS: Partial<Record<FailureReason, number>> = {
  'gave-up': 9,
  'file-unreadable': 3,
  'book-gone': 5,
};
const FIRST_BACKOFF_MS = 1000;

/** Mails the ledger's e-mail rows, one at a time. An ended row goes on to its reader's chat, as news. */
@Injectable()
export class MailQueue implements OnApplicationBootstrap, OnModuleDestroy {
  /** The row being mailed. */
  sendingId: number | null = null;
  private readonly logger = new Logger('Mail');
  private readonly notBefore = new Map<number, number>();
  private lastReaderId = -1;
  private running: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly shutdown: Shutdown,
    private readonly state: StateDatabase,
    private readonly ledger: Ledger,
    private readonly mailer: Mailer,
    private readonly scheduler: Scheduler,
    private readonly receipts: Receipts,
    private readonly totals: Totals,
  ) {}

  onApplicationBootstrap(): void {
    this.wake();
  }

  async onModuleDestroy(): Promise<void> {
    clearTimeout(this.timer);
    await this.shutdown.waitFor(this.running);
  }

  wake(): void {
    if (this.running || this.scheduler.paused || this.shutdown.hasBegun) return;
    clearTimeout(this.timer);
    const now = performance.now();
    const dueAt = ({ id }: DeliveryRow): number => this.notBefore.get(id) ?? 0;
    const waiting = this.ledger.waitingMail().filter((row) => dueAt(row) < Infinity);
    // Readers take turns, in the order of their ids.
    const due = waiting.filter((row) => dueAt(row) <= now).sort((a, b) => a.readerId - b.readerId);
    const row = due.find(({ readerId }) => readerId > this.lastReaderId) ?? due[0];
    if (row) this.running = this.attempt(row);
    else if (waiting.length > 0)
      this.timer = setTimeout(() => this.wake(), Math.min(...waiting.map(dueAt)) - now + 1);
  }

  cancel(row: DeliveryRow): void {
    this.settle(row, { reason: 'cancelled', detail: null });
  }

  private async attempt(row: DeliveryRow): Promise<void> {
    this.sendingId = row.id;
    this.lastReaderId = row.readerId;
    try {
      const failure = await this.mailer.send(row);
      // Its reader may have asked to be forgotten meanwhile.
      if (this.ledger.find(String(row.id))) this.settle(row, failure);
    } catch (error) {
      // Left for the next start: with a full disk, trying again would mail the book again and again.
      this.notBefore.set(row.id, Infinity);
      this.logger.error(error);
    }
    this.sendingId = null;
    this.running = undefined;
    this.wake();
  }

  private settle(row: DeliveryRow, failure: MailFailure | null): void {
    if (failure) {
      row.detail = failure.detail;
      this.logger.warn(`Could not mail delivery ${row.id}: ${failure.detail ?? failure.reason}`);
      if (++row.attempts < (MAX_ATTEMPTS[failure.reason] ?? 1)) {
        this.notBefore.set(row.id, performance.now() + FIRST_BACKOFF_MS * 3 ** (row.attempts - 1));
        return this.ledger.save(row);
      }
    }
    const { chatId } = row;
    Object.assign(row, {
      status: failure ? 'failed' : 'sent',
      reason: failure?.reason ?? null,
      open: Number(chatId !== null),
    });
    this.state.transaction(() => {
      this.ledger.save(row);
      if (failure) this.totals.add({ failed: 1 });
      else this.receipts.record(row, { mailed: 1 });
    });
    this.notBefore.delete(row.id);
    if (chatId !== null) this.scheduler.admit([{ ...row, chatId }]);
  }
}
