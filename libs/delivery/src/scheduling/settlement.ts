import type { FailureReason } from '@anaquel/contracts';
import { StateDatabase } from '@anaquel/platform';
import { Injectable, Logger } from '@nestjs/common';
import { FileIdCache } from '../file-id-cache';
import { Ledger } from '../ledger/ledger';
import { Receipts } from '../ledger/receipts';
import { Totals } from '../ledger/totals';
import type { Outcome } from '../queue/job';
import { ChatLines, type Ticket } from './chat-lines';
import { FloodPacer } from './flood-pacer';
import type { Obstacle } from './planner';
import { ProgressNotes } from './progress-notes';
import { Troubles } from './troubles';

/** The wait doubles each time. What is missing gets time for a scan to find it, or to rebuild the catalogue. */
const MAX_ATTEMPTS: Partial<Record<FailureReason, number>> = {
  'gave-up': 10,
  'file-unreadable': 5,
  'book-gone': 7,
};
const FIRST_BACKOFF_MS = 500;

/** Applies each outcome to its row, in one commit: done, to be tried again, or failed with a reason. */
@Injectable()
export class Settlement {
  /** Pending while an outcome waits for room on the disk. Nothing more should go out meanwhile. */
  unrecorded: Promise<void> | undefined;
  private readonly logger = new Logger('Delivery');

  constructor(
    private readonly state: StateDatabase,
    private readonly ledger: Ledger,
    private readonly lines: ChatLines,
    private readonly fileIds: FileIdCache,
    private readonly totals: Totals,
    private readonly receipts: Receipts,
    private readonly pacer: FloodPacer,
    private readonly troubles: Troubles,
    private readonly notes: ProgressNotes,
  ) {}

  settle(ticket: Ticket, outcome: Outcome): void {
    this.commit(ticket, () => this.apply(ticket, outcome));
  }

  /** For what stops a row before it has a job. */
  obstruct(ticket: Ticket, { reason, detail }: Obstacle): void {
    this.commit(ticket, () => this.stumble(ticket, reason, detail));
  }

  private commit(ticket: Ticket, change: () => void): void {
    try {
      this.state.transaction(() => {
        change();
        this.advance(ticket);
      });
    } catch (error) {
      this.logger.error(`Cannot record what became of delivery ${ticket.row.id}`, error);
      // Left as it was, the row would have its book sent again at the next start.
      const recorded = this.state
        .record(() => this.ledger.save(ticket.row))
        .then(() => {
          if (this.unrecorded === recorded) this.unrecorded = undefined;
        });
      this.unrecorded = recorded;
    }
  }

  private advance(ticket: Ticket): void {
    const { row } = ticket;
    row.turn++;
    ticket.lane = undefined;
    if (row.status !== 'queued') this.notes.remove(row);
    if (!row.open) this.lines.remove(ticket);
    this.ledger.save(row);
  }

  private apply(ticket: Ticket, outcome: Outcome): void {
    const { row } = ticket;
    switch (outcome.kind) {
      case 'sent':
        return this.complete(ticket, outcome);
      case 'released':
        return;
      case 'flood':
        return this.pacer.hold(row.chatId, outcome.retryAfter);
      case 'outage':
        return this.troubles.telegramIsAway('telegram-unreachable', outcome.detail);
      case 'unauthorized':
        return this.troubles.telegramIsAway('token-refused', outcome.detail);
      case 'stale-file-id':
        return this.fileIds.dropRefused(row.bookId, outcome.fileId);
      case 'migrated':
        return this.lines.move(row.chatId, outcome.chatId).forEach((moved) => this.ledger.save(moved.row));
      case 'topic-gone':
        if (row.threadId === null) return this.stumble(ticket, 'rejected', outcome.detail);
        row.threadId = null;
        return;
      case 'chat-closed':
        return this.closeChat(ticket, outcome.detail);
      case 'outgrown':
        row.size = outcome.size;
        return this.stumble(ticket, 'too-large', null);
      case 'too-large':
      case 'file-unreadable':
        return this.stumble(ticket, outcome.kind, outcome.detail);
      case 'rejected':
      case 'file-id-refused':
        return this.stumble(ticket, 'rejected', outcome.detail);
      case 'unreachable':
      case 'interrupted':
        return this.stumble(ticket, 'gave-up', outcome.detail);
    }
  }

  private complete(ticket: Ticket, { stored, uploadedBytes }: Outcome & { kind: 'sent' }): void {
    const { row } = ticket;
    const wasBook = row.status === 'queued';
    row.open = 0;
    if (wasBook) row.status = 'sent';
    // Before any write, so that a failing one cannot have the book sent again.
    this.lines.remove(ticket);
    this.troubles.telegramAnswered();
    if (!wasBook) return;

    if (stored) {
      row.size = stored.size;
      this.fileIds.store(row.bookId, row.format, stored);
      for (const other of this.lines.tickets()) if (other.row.bookId === row.bookId) other.lane = undefined;
    }
    const bytes =
      uploadedBytes > 0 ? { bytesUploaded: uploadedBytes } : { cacheHits: 1, bytesSaved: row.size };
    this.receipts.record(row, { sent: 1, ...bytes });
  }

  /** Nothing more can be sent there, not even the reason. */
  private closeChat(ticket: Ticket, detail: string): void {
    for (const waiting of this.lines.line(ticket.row.chatId).filter(({ flight }) => !flight)) {
      waiting.row.open = 0;
      if (waiting.row.status === 'queued') this.fail(waiting, 'chat-closed', detail);
      if (waiting !== ticket) this.advance(waiting);
    }
  }

  private stumble(ticket: Ticket, reason: FailureReason, detail: string | null): void {
    const { row } = ticket;
    row.attempts++;
    ticket.notBefore = performance.now() + FIRST_BACKOFF_MS * 2 ** ticket.setbacks++;
    if (row.status !== 'queued') {
      if (ticket.setbacks >= (MAX_ATTEMPTS[reason] ?? 1)) row.open = 0;
    } else if (row.attempts >= (MAX_ATTEMPTS[reason] ?? 1)) this.fail(ticket, reason, detail);
    else row.detail = detail;
  }

  /** The row stays open until its reader has been told. */
  private fail(ticket: Ticket, reason: FailureReason, detail: string | null): void {
    const { row } = ticket;
    Object.assign(row, { status: 'failed', reason, detail });
    ticket.notBefore = ticket.setbacks = 0;
    this.logger.warn(`Delivery ${row.id} of book ${row.bookId} failed: ${detail ?? reason}`);
    this.totals.add({ failed: 1 });
  }
}
