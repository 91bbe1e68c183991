import { messageOf, StateDatabase } from '@anaquel/platform';
import { Injectable, Logger } from '@nestjs/common';
import type { DeliveryOrder, DeliveryRow, Wanted } from './delivery.entity';

const CHANGING = 'chatId threadId size endedAt status open reason detail attempts turn noteId'.split(' ');
const FIXED = 'id requestedAt readerId bookId title format locale destination inSeries anyFormat requestKey';
const COLUMNS = [...FIXED.split(' '), ...CHANGING];
const INSERT = `INSERT INTO deliveries (${COLUMNS.join()}) VALUES (${COLUMNS.map((name) => `@${name}`).join()})`;
const UPDATE = `UPDATE deliveries SET ${CHANGING.map((name) => `${name} = @${name}`).join()} WHERE id = @id`;

/** The queue of record. A request is accepted once its row is committed here. */
@Injectable()
export class Ledger {
  /** Pending while an outcome waits for room on the disk. Nothing more should go out meanwhile. */
  catchingUp: Promise<void> | undefined;
  private readonly logger = new Logger('Delivery');
  private readonly unsaved = new Map<number, DeliveryRow>();
  private lastId: number | undefined;

  constructor(private readonly state: StateDatabase) {}

  /** One commit. A download is complete as soon as it is written down. */
  add(orders: DeliveryOrder[]): DeliveryRow[] {
    const now = Date.now();
    const rows = orders.map((order): DeliveryRow => ({
      ...order,
      ...(order.destination === 'download'
        ? { status: 'sent', open: 0, endedAt: now }
        : { status: 'queued', open: 1, endedAt: null }),
      id: this.nextId(now),
      requestedAt: now,
      reason: null,
      detail: null,
      attempts: 0,
      turn: 0,
      noteId: null,
    }));
    this.state.transaction(() => rows.forEach((row) => this.state.prepared(INSERT).run(row)));
    return rows;
  }

  /** For a change that has not happened unless it is written. */
  save(row: DeliveryRow): void {
    this.state.prepared(UPDATE).run(row);
  }

  /** For what has happened, whether or not it can be written now. The writes of `alongside` share the commit. */
  record(rows: DeliveryRow[], alongside: (row: DeliveryRow) => void = () => undefined): void {
    const save = (): void => rows.forEach((row) => this.save(row));
    try {
      this.state.transaction(() => {
        save();
        rows.forEach(alongside);
      });
    } catch (error) {
      this.logger.error(`Cannot record deliveries for now: ${messageOf(error)}`);
      for (const row of rows) this.unsaved.set(row.id, row);
      // Left as they were, the rows would have their books sent again at the next start.
      const saved = this.state
        .record(save)
        .then(() => {
          if (this.catchingUp === saved) this.catchingUp = undefined;
          for (const { id } of rows) this.unsaved.delete(id);
          this.state.transaction(() => rows.filter(({ id }) => this.find(String(id))).forEach(alongside));
        })
        .catch((cause: unknown) => this.logger.error(cause));
      this.catchingUp = saved;
    }
  }

  /** The row as it is now, which a full disk may have kept from the table. */
  latest(row: DeliveryRow): DeliveryRow {
    return this.unsaved.get(row.id) ?? row;
  }

  /** Takes the id as the API spells it. */
  find(id: string): DeliveryRow | undefined {
    return /^\d{1,15}$/.test(id) ? this.where('id = ?', Number(id))[0] : undefined;
  }

  withKey(requestKey: string): DeliveryRow[] {
    return this.where('requestKey = ? ORDER BY id', requestKey);
  }

  /** At the start: those with something left to send. */
  openRows(): DeliveryRow[] {
    return this.where('open = 1 ORDER BY id');
  }

  /** A reader's books for a chat or a mailbox that wait, or ended since then, latest first. */
  recent(readerId: number, since: number, beforeId: number, limit: number): DeliveryRow[] {
    return this.where(
      `readerId = ? AND id < ? AND destination <> 'download' AND (+status = 'queued' OR endedAt >= ?)
       ORDER BY id DESC LIMIT ?`,
      ...[readerId, beforeId, since, limit],
    );
  }

  download({ readerId, bookId, format }: Wanted, since: number): DeliveryRow | undefined {
    return this.where(
      `readerId = @readerId AND id >= @since AND requestedAt >= @since
       AND bookId = @bookId AND format = @format AND destination = 'download' LIMIT 1`,
      { readerId, bookId, format, since },
    )[0];
  }

  /** Whether, since this request, its reader has got the book in some other way, or is about to. */
  isSuperseded({ id, readerId, bookId, requestedAt }: DeliveryRow): boolean {
    const others = `readerId = ? AND bookId = ? AND id <> ?
      AND (+status = 'queued' OR +status = 'sent' AND coalesce(endedAt, requestedAt) >= ?) LIMIT 1`;
    return this.where(others, readerId, bookId, id, requestedAt).length > 0;
  }

  erase(readerId: number): void {
    this.state.prepared('DELETE FROM deliveries WHERE readerId = ?').run(readerId);
  }

  /** Deletes finished rows among the oldest `limit`, and returns how many. */
  prune(before: number, limit: number): number {
    return this.state
      .prepared(
        `DELETE FROM deliveries
       WHERE requestedAt < ? AND id IN (SELECT id FROM deliveries WHERE open = 0 ORDER BY id LIMIT ?)`,
      )
      .run(before, limit).changes;
  }

  isPaused(): boolean {
    return !!this.state.prepared('SELECT 1 FROM delivery_pause').get();
  }

  setPaused(paused: boolean): void {
    this.state
      .prepared(paused ? 'REPLACE INTO delivery_pause VALUES (1)' : 'DELETE FROM delivery_pause')
      .run();
  }

  private where(condition: string, ...values: unknown[]): DeliveryRow[] {
    const select = this.state.prepared<DeliveryRow>(`SELECT * FROM deliveries WHERE ${condition}`);
    return select.all(...values).map((row) => this.latest(row));
  }

  private nextId(now: number): number {
    this.lastId ??=
      this.state.prepared<{ id: number | null }>('SELECT max(id) AS id FROM deliveries').get()?.id ?? 0;
    return (this.lastId = Math.max(this.lastId + 1, now));
  }
}
