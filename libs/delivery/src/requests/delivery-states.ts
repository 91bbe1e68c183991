import { Catalog } from '@anaquel/catalog';
import type { Delivery, DeliveryStatus, OwnDelivery, Page, PageQuery } from '@anaquel/contracts';
import { type Locale, translator } from '@anaquel/i18n';
import { type Caller, positionOfCursor } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { ProgressNotes } from '../chat/progress-notes';
import type { DeliveryRow } from '../ledger/delivery.entity';
import { Ledger } from '../ledger/ledger';
import { Planner } from '../scheduling/planner';
import { Troubles } from '../scheduling/troubles';
import { type OpenDelivery, WaitingLines } from '../scheduling/waiting-lines';
import { Notices } from '../texts/notices';
import { Requests } from './requests';

const LISTED_FOR_MS = 86_400_000;

/** Tells readers what has become of their requests, and why. */
@Injectable()
export class DeliveryStates {
  constructor(
    private readonly catalog: Catalog,
    private readonly ledger: Ledger,
    private readonly requests: Requests,
    private readonly lines: WaitingLines,
    private readonly planner: Planner,
    private readonly troubles: Troubles,
    private readonly notes: ProgressNotes,
    private readonly notices: Notices,
  ) {}

  statusOf({ id, status }: DeliveryRow): DeliveryStatus {
    return status === 'queued' && this.lines.get(id)?.running ? 'sending' : status;
  }

  /** A reader sees their own deliveries, and an admin all. */
  async find(caller: Caller, id: string): Promise<Delivery | null> {
    const row = this.ledger.find(id);
    if (!row || (row.readerId !== caller.readerId && caller.role !== 'admin')) return null;
    return this.stateOf(row, caller.locale, this.notes.progress());
  }

  /** Without books that the caller may no longer see, or failures that a later request has made good. */
  async page(caller: Caller, { limit, cursor }: PageQuery): Promise<Page<OwnDelivery>> {
    const before = positionOfCursor(cursor) ?? Number.MAX_SAFE_INTEGER;
    const rows = this.ledger.recent(caller.readerId, Date.now() - LISTED_FOR_MS, before, limit + 1);
    const progress = this.notes.progress();
    const items = rows
      .slice(0, limit)
      .filter((row) => row.reason === 'book-gone' || this.catalog.book(caller.scope, row.bookId))
      .filter((row) => row.status !== 'failed' || !this.ledger.isSuperseded(row))
      .map(async (row): Promise<OwnDelivery> => ({
        ...(await this.stateOf(row, caller.locale, progress)),
        bookId: row.bookId,
        title: row.title,
        format: row.format,
        destination: row.destination === 'email' ? 'email' : 'chat',
        requestedAt: new Date(row.requestedAt).toISOString(),
      }));
    return {
      items: await Promise.all(items),
      nextCursor: rows.length > limit ? String(rows[limit - 1]?.id) : null,
    };
  }

  private async stateOf(
    row: DeliveryRow,
    locale: Locale,
    progress: Map<OpenDelivery, unknown>,
  ): Promise<Delivery> {
    const state = { id: String(row.id), status: this.statusOf(row) };
    if (state.status === 'failed') return { ...state, reason: await this.notices.reason(row, locale) };
    if (state.status === 'sent') this.requests.endDoubleTap(row);
    const delivery = row.status === 'queued' && this.lines.get(row.id);
    if (!delivery) return state;
    const delay = this.delayOf(delivery);
    if (delay) return { ...state, delay: (await translator(locale, 'delivery'))(`delay.${delay}`) };
    const position = progress.get(delivery);
    return typeof position === 'number' ? { ...state, position } : state;
  }

  private delayOf(delivery: OpenDelivery): 'paused' | 'outage' | 'retry' | null {
    if (this.troubles.paused && !delivery.running) return 'paused';
    if (this.troubles.holdsUp(this.planner.needsOf(delivery).job)) return 'outage';
    return delivery.setbacks > 0 ? 'retry' : null;
  }
}
