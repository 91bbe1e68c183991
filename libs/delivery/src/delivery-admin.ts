import type { LedgerEntry, LedgerQuery, Page, QueueStatus } from '@anaquel/contracts';
import { positionOfCursor, Settings, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { Deliveries } from './deliveries';
import { DeliveryEntity, type DeliveryRow } from './ledger/delivery-row';
import { Ledger } from './ledger/ledger';
import { Totals } from './ledger/totals';
import { MailQueue } from './mail/mail-queue';
import { ChatLines } from './scheduling/chat-lines';
import { Scheduler } from './scheduling/scheduler';
import { Settlement } from './scheduling/settlement';
import { Troubles } from './scheduling/troubles';

export type AdminRefusal = 'delivery-not-found' | 'not-failed' | 'not-waiting';

/** What an admin can see of the queue, and do to it. */
@Injectable()
export class DeliveryAdmin {
  constructor(
    private readonly settings: Settings,
    private readonly state: StateDatabase,
    private readonly ledger: Ledger,
    private readonly totals: Totals,
    private readonly deliveries: Deliveries,
    private readonly lines: ChatLines,
    private readonly scheduler: Scheduler,
    private readonly settlement: Settlement,
    private readonly troubles: Troubles,
    private readonly mail: MailQueue,
  ) {}

  async status(): Promise<QueueStatus> {
    const workers = await this.scheduler.workers();
    const sending = this.lines.inFlight().length + Number(this.mail.sendingId !== null);
    const now = performance.now();
    return {
      driver: this.settings.REDIS_URL ? 'bullmq' : 'embedded',
      paused: this.scheduler.paused,
      trouble: this.troubles.current(),
      waiting: this.lines.size + this.ledger.waitingMail().length - sending,
      sending,
      uploads: this.lines.inFlight('upload').map(({ row: { id, title, size }, flight }) => {
        return { id: String(id), title, size, seconds: Math.floor((now - (flight?.since ?? now)) / 1000) };
      }),
      workers,
      ...this.totals.read(),
    };
  }

  async page({ limit, cursor, status, readerId }: LedgerQuery): Promise<Page<LedgerEntry>> {
    const query = this.state.repository(DeliveryEntity).createQueryBuilder().orderBy('id', 'DESC');
    if (cursor) query.andWhere('id < :cursor', { cursor: positionOfCursor(cursor) });
    // A plus keeps SQLite off the wider index: nearly every row is `sent`, and few are anything else.
    const [byReader, byStatus] =
      !status || status === 'sent' ? ['readerId', '+status'] : ['+readerId', 'status'];
    if (readerId !== undefined) query.andWhere(`${byReader} = :readerId`, { readerId });
    if (status) query.andWhere(`${byStatus} = :status`, { status: status === 'sending' ? 'queued' : status });
    if (status === 'queued' || status === 'sending') {
      const flying = [this.mail.sendingId ?? 0, ...this.lines.inFlight().map(({ row }) => row.id)];
      query.andWhere(`id ${status === 'queued' ? 'NOT' : ''} IN (:...flying)`, { flying });
    }
    const rows = await query.limit(limit + 1).getMany();
    const items = rows.slice(0, limit).map((row) => this.entryOf(row));
    return { items, nextCursor: rows.length > limit ? (items.at(-1)?.id ?? null) : null };
  }

  retry(id: string): LedgerEntry | AdminRefusal {
    const failed = this.ledger.find(id);
    if (!failed) return 'delivery-not-found';
    const { chatId, turn } = failed;
    if (failed.status !== 'failed') return 'not-failed';
    const notice = this.lines.get(failed.id);
    if (notice) this.lines.remove(notice);
    const again = { status: 'queued', open: 1, reason: null, detail: null, attempts: 0 } as const;
    const row = { ...failed, ...again, turn: turn + 1 };
    this.ledger.save(row);
    if (row.destination === 'email') this.mail.wake();
    else if (chatId !== null) this.scheduler.admit([{ ...row, chatId }]);
    return this.entryOf(row);
  }

  /** Its reader is told. */
  cancel(id: string): LedgerEntry | AdminRefusal {
    const row = this.ledger.find(id);
    if (!row) return 'delivery-not-found';
    if (this.deliveries.statusOf(row) !== 'queued') return 'not-waiting';
    if (row.destination === 'email') {
      this.mail.cancel(row);
      return this.entryOf(row);
    }
    const ticket = this.lines.get(row.id);
    if (!ticket) return 'not-waiting';
    this.settlement.obstruct(ticket, { reason: 'cancelled', detail: null });
    this.scheduler.wake();
    return this.entryOf(ticket.row);
  }

  /** A paused queue accepts requests and starts no job, until it is resumed; a restart does not resume it. */
  setPaused(paused: boolean): void {
    this.scheduler.setPaused(paused);
    this.mail.wake();
  }

  private entryOf(row: DeliveryRow): LedgerEntry {
    const { readerId, bookId, title, format, size, destination, chatId, attempts, reason, detail } = row;
    return {
      id: String(row.id),
      status: this.deliveries.statusOf(row),
      ...{ readerId, bookId, title, format, size, destination, chatId, attempts, reason, detail },
      requestedAt: new Date(row.requestedAt).toISOString(),
    };
  }
}
