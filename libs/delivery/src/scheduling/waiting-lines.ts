import { Injectable } from '@nestjs/common';
import type { DeliveryJob, Plan } from '../channel';
import type { DeliveryRow } from '../ledger/delivery.entity';

/** An open row, with what is known of it only until the next restart. Times are `performance.now()`. */
export interface OpenDelivery {
  readonly row: DeliveryRow;
  line: LineKey;
  /** What its next try needs room for, when last worked out. */
  needs?: Pick<Plan, 'job' | 'upload'>;
  running?: { job: DeliveryJob; since: number };
  notBefore: number;
  /** Failed tries at what it is sending now, which set the length of the next wait. */
  setbacks: number;
  /** Its book has left the catalogue, and while it waits for that to end, those behind it go first. */
  standsAside?: boolean;
  /** When it came first in its line. */
  firstSince: number;
}

/** A chat's id, or a reader's mailbox. */
type LineKey = number | `mail-${number}`;

/** A mailing that has ended goes on to its reader's chat, as news. */
export function lineOf(row: Pick<DeliveryRow, 'destination' | 'status' | 'readerId' | 'chatId'>): LineKey {
  const isMail = row.destination === 'email' && row.status === 'queued';
  return isMail || row.chatId === null ? `mail-${row.readerId}` : row.chatId;
}

/** Deterministic, so that a job is recognized after a restart. */
export function jobIdOf({ id, turn }: DeliveryRow): string {
  return `${id}-${turn}`;
}

/** The open rows, in one line for each chat and each mailbox. The lines take turns. */
@Injectable()
export class WaitingLines {
  private readonly byLine = new Map<LineKey, OpenDelivery[]>();
  private readonly byId = new Map<number, OpenDelivery>();
  private readonly started = new Set<OpenDelivery>();

  get size(): number {
    return this.byId.size;
  }

  /** In the order of their turns; none is empty. */
  lines(): OpenDelivery[][] {
    return [...this.byLine.values()];
  }

  line(key: LineKey): readonly OpenDelivery[] {
    return this.byLine.get(key) ?? [];
  }

  all(): OpenDelivery[] {
    return [...this.byId.values()];
  }

  running(job?: DeliveryJob): OpenDelivery[] {
    return [...this.started].filter(({ running }) => !job || running?.job === job);
  }

  get(rowId: number): OpenDelivery | undefined {
    return this.byId.get(rowId);
  }

  withJob(jobId: string): OpenDelivery | undefined {
    const delivery = this.byId.get(parseInt(jobId, 10));
    return delivery && jobIdOf(delivery.row) === jobId ? delivery : undefined;
  }

  add(row: DeliveryRow): void {
    this.enter({ row, line: lineOf(row), notBefore: 0, setbacks: 0, firstSince: 0 });
  }

  remove(delivery: OpenDelivery): void {
    this.started.delete(delivery);
    if (this.byId.delete(delivery.row.id)) this.leaveLine(delivery);
  }

  /** After its row has changed: it is dropped if closed, and moved if it now belongs in another line. */
  update(delivery: OpenDelivery): void {
    if (!delivery.row.open) return this.remove(delivery);
    if (delivery.line === lineOf(delivery.row)) return;
    this.leaveLine(delivery);
    this.enter(delivery);
  }

  markStarted(delivery: OpenDelivery, job: DeliveryJob): void {
    delivery.running = { job, since: performance.now() };
    this.started.add(delivery);
  }

  /** Its line goes behind all the others, which is how lines take turns. */
  markEnded(delivery: OpenDelivery): void {
    delivery.running = undefined;
    this.started.delete(delivery);
    const line = this.byLine.get(delivery.line);
    if (line && this.byLine.delete(delivery.line)) this.byLine.set(delivery.line, line);
  }

  private enter(delivery: OpenDelivery): void {
    Object.assign(delivery, { line: lineOf(delivery.row), firstSince: performance.now() });
    const line = this.byLine.get(delivery.line) ?? [];
    line.push(delivery);
    this.byLine.set(delivery.line, line);
    this.byId.set(delivery.row.id, delivery);
  }

  private leaveLine(delivery: OpenDelivery): void {
    const line = this.byLine.get(delivery.line) ?? [];
    const index = line.indexOf(delivery);
    line.splice(index, 1);
    if (!line[0]) this.byLine.delete(delivery.line);
    else if (index === 0) line[0].firstSince = performance.now();
  }
}
