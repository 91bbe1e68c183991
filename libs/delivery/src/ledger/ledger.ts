import { StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { DeliveryEntity, type DeliveryOrder, type DeliveryRow, type QueuedRow } from './delivery-row';

const COLUMNS = Object.keys(DeliveryEntity.options.columns);
const INSERT = `INSERT INTO deliveries (${COLUMNS.join()}) VALUES (${COLUMNS.map((name) => `@${name}`).join()})`;
const WAITING_MAIL = "destination = 'email' AND status = 'queued'";

/** The queue of record. A request is accepted once its row is committed here. */
@Injectable()
export class Ledger {
  private lastId: number | undefined;

  constructor(private readonly state: StateDatabase) {}

  /** One commit. A download is complete as soon as it is written down. */
  add<Order extends DeliveryOrder>(orders: Order[]): (DeliveryRow & Order)[] {
    const requestedAt = Date.now();
    const rows = orders.map((order): DeliveryRow & Order => ({
      ...order,
      ...(order.destination === 'download' ? { status: 'sent', open: 0 } : { status: 'queued', open: 1 }),
      id: this.nextId(requestedAt),
      requestedAt,
      reason: null,
      detail: null,
      attempts: 0,
      turn: 0,
      noteId: null,
    }));
    this.state.transaction(() => rows.forEach((row) => this.state.prepared(INSERT).run(row)));
    return rows;
  }

  save(row: DeliveryRow): void {
    this.state
      .prepared(
        `UPDATE deliveries SET chatId = @chatId, threadId = @threadId, size = @size, status = @status,
       open = @open, reason = @reason, detail = @detail, attempts = @attempts, turn = @turn, noteId = @noteId
       WHERE id = @id`,
      )
      .run(row);
  }

  /** Takes the id as the API spells it. */
  find(id: string): DeliveryRow | undefined {
    return /^\d{1,15}$/.test(id)
      ? this.state.prepared<DeliveryRow>('SELECT * FROM deliveries WHERE id = ?').get(Number(id))
      : undefined;
  }

  withKey(requestKey: string): DeliveryRow[] {
    return this.state
      .prepared<DeliveryRow>('SELECT * FROM deliveries WHERE requestKey = ? ORDER BY id')
      .all(requestKey);
  }

  /** Those that have something to send to a chat. */
  openRows(): QueuedRow[] {
    return this.state
      .prepared<QueuedRow>(`SELECT * FROM deliveries WHERE open = 1 AND NOT (${WAITING_MAIL}) ORDER BY id`)
      .all();
  }

  waitingMail(): DeliveryRow[] {
    return this.state
      .prepared<DeliveryRow>(
        `SELECT * FROM deliveries INDEXED BY deliveries_to_mail WHERE ${WAITING_MAIL} ORDER BY id`,
      )
      .all();
  }

  mailingsSince(readerId: number, since: number): DeliveryRow[] {
    return this.state
      .prepared<DeliveryRow>(
        "SELECT * FROM deliveries WHERE readerId = ? AND id >= ? AND destination = 'email'",
      )
      .all(readerId, since);
  }

  hasDownloaded({ readerId, bookId, format }: DeliveryOrder, since: number): boolean {
    return !!this.state
      .prepared(
        `SELECT 1 FROM deliveries WHERE readerId = @readerId AND id >= @since AND requestedAt >= @since
       AND bookId = @bookId AND format = @format AND destination = 'download'`,
      )
      .get({ readerId, bookId, format, since });
  }

  /** The books that a reader has received, or is about to. */
  booksSince(readerId: number, since: number): string[] {
    const rows = this.state
      .prepared<{ bookId: string }>(
        `SELECT DISTINCT bookId FROM deliveries
       WHERE readerId = @readerId AND id >= @since AND requestedAt >= @since AND status <> 'failed'`,
      )
      .all({ readerId, since });
    return rows.map((row) => row.bookId);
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

  private nextId(now: number): number {
    this.lastId ??=
      this.state.prepared<{ id: number | null }>('SELECT max(id) AS id FROM deliveries').get()?.id ?? 0;
    return (this.lastId = Math.max(this.lastId + 1, now));
  }
}
