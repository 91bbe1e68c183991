import type { LedgerEntry, LedgerQuery, Page, QueueStatus } from '@anaquel/contracts';
import { Jobs } from '@anaquel/jobs';
import { positionOfCursor, Refusal, Settings, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { failure } from './channel';
import { UPLOAD_BOOK } from './chat/chat-jobs';
import { DeliveryRow } from './ledger/delivery.entity';
import { Ledger } from './ledger/ledger';
import { Totals } from './ledger/totals';
import { DeliveryStates } from './requests/delivery-states';
import { Scheduler } from './scheduling/scheduler';
import { Settlement } from './scheduling/settlement';
import { Troubles } from './scheduling/troubles';
import { WaitingLines } from './scheduling/waiting-lines';

/** What an admin can see of the queue, and do to it. */
@Injectable()
export class DeliveryAdmin {
  constructor(
    private readonly settings: Settings,
    private readonly state: StateDatabase,
    private readonly ledger: Ledger,
    private readonly totals: Totals,
    private readonly states: DeliveryStates,
    private readonly lines: WaitingLines,
    private readonly scheduler: Scheduler,
    private readonly settlement: Settlement,
    private readonly troubles: Troubles,
    private readonly jobs: Jobs,
  ) {}

  async status(): Promise<QueueStatus> {
    const workers = await this.jobs.runners(UPLOAD_BOOK);
    // A delivery that has ended stays in its line until its reader is told.
    const books = this.lines.all().filter(({ row }) => row.status === 'queued');
    const sending = books.filter(({ running }) => running).length;
    const now = performance.now();
    return {
      driver: this.settings.REDIS_URL ? 'bullmq' : 'embedded',
      paused: this.troubles.paused,
      trouble: this.troubles.current(),
      waiting: books.length - sending,
      sending,
      notices: this.lines.size - books.length,
      uploads: this.lines.running(UPLOAD_BOOK).map(({ row: { id, title, size }, running }) => {
        return { id: String(id), title, size, seconds: Math.floor((now - (running?.since ?? now)) / 1000) };
      }),
      workers,
      ...this.totals.read(),
    };
  }

  async page({ limit, cursor, status, readerId }: LedgerQuery): Promise<Page<LedgerEntry>> {
    const query = this.state.repository(DeliveryRow).createQueryBuilder().orderBy('id', 'DESC');
    if (cursor) query.andWhere('id < :cursor', { cursor: positionOfCursor(cursor) });
    // A plus keeps SQLite off the wider index: nearly every row is `sent`, and few are anything else.
    const [byReader, byStatus] =
      !status || status === 'sent' ? ['readerId', '+status'] : ['+readerId', 'status'];
    if (readerId !== undefined) query.andWhere(`${byReader} = :readerId`, { readerId });
    if (status) query.andWhere(`${byStatus} = :status`, { status: status === 'sending' ? 'queued' : status });
    if (status === 'queued' || status === 'sending') {
      const running = [0, ...this.lines.running().map(({ row }) => row.id)];
      query.andWhere(`id ${status === 'queued' ? 'NOT' : ''} IN (:...running)`, { running });
    }
    const rows = await query.limit(limit + 1).getMany();
    const items = rows.slice(0, limit).map((row) => this.entryOf(this.ledger.latest(row)));
    return { items, nextCursor: rows.length > limit ? (items.at(-1)?.id ?? null) : null };
  }

  /** Like any other, it leaves only if its reader may still have the book. */
  retry(id: string): LedgerEntry {
    const failed = this.rowOf(id);
    if (failed.status !== 'failed')
      throw new Refusal('conflict', 'not-failed', 'Only a failed delivery can be tried again.');
    if (this.ledger.isSuperseded(failed)) {
      throw new Refusal(
        'conflict',
        'already-delivered',
        'The reader has got this book since, or is about to.',
      );
    }
    const again = {
      status: 'queued',
      open: 1,
      reason: null,
      detail: null,
      attempts: 0,
      endedAt: null,
    } as const;
    const row = { ...failed, ...again, turn: failed.turn + 1 };
    this.state.transaction(() => {
      this.ledger.save(row);
      this.totals.countFailure(failed, -1);
    });
    const notice = this.lines.get(row.id);
    if (notice) this.lines.remove(notice);
    this.scheduler.admit([row]);
    return this.entryOf(row);
  }

  /** Its reader is told. */
  cancel(id: string): LedgerEntry {
    const delivery = this.lines.get(this.rowOf(id).id);
    if (!delivery || this.states.statusOf(delivery.row) !== 'queued') {
      throw new Refusal('conflict', 'not-waiting', 'Only a delivery that is still waiting can be cancelled.');
    }
    this.settlement.settle(delivery, failure('cancelled'));
    this.scheduler.wake();
    return this.entryOf(delivery.row);
  }

  /** A paused queue accepts requests and starts no job, until it is resumed; a restart does not resume it. */
  setPaused(paused: boolean): void {
    this.scheduler.setPaused(paused);
  }

  private rowOf(id: string): DeliveryRow {
    const row = this.ledger.find(id);
    if (!row) throw new Refusal('not-found', 'delivery-not-found', 'There is no such delivery.');
    return row;
  }

  private entryOf(row: DeliveryRow): LedgerEntry {
    const { readerId, bookId, title, format, size, destination, chatId, attempts, reason, detail } = row;
    return {
      id: String(row.id),
      status: this.states.statusOf(row),
      ...{ readerId, bookId, title, format, size, destination, chatId, attempts, reason, detail },
      requestedAt: new Date(row.requestedAt).toISOString(),
    };
  }
}
