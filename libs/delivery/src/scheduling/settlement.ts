import type { FailureReason } from '@anaquel/contracts';
import { Injectable, Logger } from '@nestjs/common';
import { failure, type Failure, type Outcome } from '../channel';
import { chatOf } from '../chat/chat-channel';
import { FileIdCache } from '../chat/file-id-cache';
import { FloodPacer } from '../chat/flood-pacer';
import { ProgressNotes } from '../chat/progress-notes';
import { DeliveryEvents } from '../delivery-events';
import type { DeliveryRow } from '../ledger/delivery.entity';
import { Ledger } from '../ledger/ledger';
import { Receipts } from '../ledger/receipts';
import { Totals } from '../ledger/totals';
import { Troubles } from './troubles';
import { type OpenDelivery, WaitingLines } from './waiting-lines';

/** The wait doubles each time. What is missing gets time for a scan to find it, or to rebuild the catalogue. */
const MAX_ATTEMPTS: Partial<Record<FailureReason, number>> = {
  'gave-up': 10,
  'file-unreadable': 5,
  'book-gone': 7,
};
/** Over an hour, which outlasts a mail server's greylisting. */
const MAX_MAIL_ATTEMPTS = { ...MAX_ATTEMPTS, 'gave-up': 14 };
/** By then it is no passing hitch, and the owner should hear of it. */
const MAIL_FAULT_AFTER_ATTEMPTS = 5;
const FIRST_BACKOFF_MS = 500;

/** Whether an outcome in a chat shows that Telegram is there. A send is given up only while it is. */
function isAnswer(outcome: Outcome): boolean {
  if (outcome.kind === 'failed') return outcome.reason === 'gave-up' || outcome.reason === 'rejected';
  return !['again', 'outage', 'unauthorized'].includes(outcome.kind);
}

/** The one retry policy. It applies each outcome to its row, in one commit: done, to be tried again, or failed. */
@Injectable()
export class Settlement {
  private readonly logger = new Logger('Delivery');

  constructor(
    private readonly ledger: Ledger,
    private readonly lines: WaitingLines,
    private readonly fileIds: FileIdCache,
    private readonly totals: Totals,
    private readonly receipts: Receipts,
    private readonly pacer: FloodPacer,
    private readonly troubles: Troubles,
    private readonly notes: ProgressNotes,
    private readonly events: DeliveryEvents,
  ) {}

  settle(delivery: OpenDelivery, outcome: Outcome): void {
    if (typeof delivery.line === 'number' && isAnswer(outcome)) this.troubles.telegramAnswered();
    const isForWholeLine = outcome.kind === 'migrated' || outcome.kind === 'chat-closed';
    const changed = isForWholeLine
      ? this.lines.line(delivery.line).filter(({ running }) => !running)
      : [delivery];
    const wereQueued = new Set(changed.map(({ row }) => row).filter(({ status }) => status === 'queued'));
    for (const one of changed) {
      this.apply(one, outcome);
      one.row.turn++;
      one.needs = undefined;
      if (one.row.status !== 'queued') this.notes.remove(one.row);
      if (one.row.status !== 'queued' && one.row.chatId === null) one.row.open = 0;
      this.lines.update(one);
    }
    const endedNow = new Map([...wereQueued].map((row) => [row, row.status]));
    this.ledger.record(
      changed.map(({ row }) => row),
      (row) => {
        if (endedNow.get(row) === 'failed') this.totals.countFailure(row, 1);
        if (endedNow.get(row) === 'sent' && outcome.kind === 'sent') this.recordSent(row, outcome);
        if (outcome.kind === 'again' && outcome.refused) this.fileIds.dropOne(outcome.refused);
      },
    );
  }

  private apply(delivery: OpenDelivery, outcome: Outcome): void {
    const { row } = delivery;
    delivery.standsAside = false;
    switch (outcome.kind) {
      case 'again':
        return;
      case 'sent':
        return this.complete(delivery, outcome);
      case 'failed':
        return this.retryOrFail(delivery, outcome);
      case 'flood':
        return this.pacer.hold(chatOf(row).chatId, outcome.retryAfter);
      case 'outage':
        return this.troubles.telegramIsAway('telegram-unreachable', outcome.detail);
      case 'unauthorized':
        return this.troubles.telegramIsAway('token-refused', outcome.detail);
      case 'migrated':
        return void Object.assign(row, { chatId: outcome.chatId, noteId: null });
      case 'topic-gone':
        if (row.threadId === null) return this.retryOrFail(delivery, failure('rejected', outcome.detail));
        return void (row.threadId = null);
      case 'chat-closed':
        // Nothing more can be sent there, not even the reason.
        row.open = 0;
        if (row.status === 'queued') this.end(delivery, failure('chat-closed', outcome.detail));
    }
  }

  private complete(delivery: OpenDelivery, { size, stored }: Outcome & { kind: 'sent' }): void {
    const { row } = delivery;
    if (typeof delivery.line === 'number') row.open = 0;
    else this.events.emit('mailFault', null);
    if (row.status !== 'queued') return;
    row.size = size ?? row.size;
    this.end(delivery, null);
    // Those who waited for this upload can now go by its id.
    if (stored)
      for (const other of this.lines.all()) if (other.row.bookId === row.bookId) other.needs = undefined;
  }

  private recordSent(row: DeliveryRow, { uploaded, stored }: Outcome & { kind: 'sent' }): void {
    if (row.destination === 'email') return this.receipts.record(row, { mailed: 1 });
    if (stored) this.fileIds.store(stored);
    const bytes = uploaded ? { bytesUploaded: row.size } : { cacheHits: 1, bytesSaved: row.size };
    this.receipts.record(row, { sent: 1, ...bytes });
  }

  private retryOrFail(delivery: OpenDelivery, cause: Failure): void {
    const { row } = delivery;
    const { reason, detail } = cause;
    const isMail = typeof delivery.line !== 'number';
    const maxAttempts = (isMail ? MAX_MAIL_ATTEMPTS : MAX_ATTEMPTS)[reason] ?? 1;
    row.attempts++;
    delivery.notBefore = performance.now() + FIRST_BACKOFF_MS * 2 ** delivery.setbacks++;
    if (row.status !== 'queued') {
      if (delivery.setbacks >= maxAttempts) row.open = 0;
      return;
    }
    const isLasting = reason === 'gave-up' && row.attempts >= MAIL_FAULT_AFTER_ATTEMPTS;
    if (reason === 'mail-setup' || (isMail && isLasting)) this.events.emit('mailFault', detail ?? reason);
    if (row.attempts >= maxAttempts) return this.end(delivery, cause);
    row.detail = detail;
    delivery.standsAside = reason === 'book-gone' && !row.inSeries;
  }

  /** The row stays open until its reader has been told. */
  private end(delivery: OpenDelivery, cause: Failure | null): void {
    const { row } = delivery;
    delivery.notBefore = delivery.setbacks = 0;
    Object.assign(row, { status: cause ? 'failed' : 'sent', endedAt: Date.now() });
    if (!cause) return;
    const { reason, detail, size = row.size } = cause;
    Object.assign(row, { reason, detail, size });
    this.logger.warn(`Delivery ${row.id} of book ${row.bookId} failed: ${detail ?? reason}`);
  }
}
