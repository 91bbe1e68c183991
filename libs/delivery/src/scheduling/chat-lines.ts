import { Injectable } from '@nestjs/common';
import type { QueuedRow } from '../ledger/delivery-row';
import type { Lane } from '../queue/job';

/** An open row, with what is known of it only until the next restart. Times are `performance.now()`. */
export interface Ticket {
  readonly row: QueuedRow;
  /** The lane it would take, when last worked out. */
  lane?: Lane;
  notBefore: number;
  /** Failed tries at what it is sending now, which set the length of the next wait. */
  setbacks: number;
  /** When it came first in its line. */
  firstSince: number;
  flight?: { lane: Lane; since: number };
}

/** Deterministic, so that a job is recognized after a restart. */
export function jobIdOf({ id, turn }: QueuedRow): string {
  return `${id}-${turn}`;
}

export function fileKeyOf({ bookId, format }: Pick<QueuedRow, 'bookId' | 'format'>): string {
  return `${bookId}/${format}`;
}

/** The open rows, in one line for each chat. The lines take turns. */
@Injectable()
export class ChatLines {
  private readonly byChat = new Map<number, Ticket[]>();
  private readonly byId = new Map<number, Ticket>();
  private readonly flying = new Set<Ticket>();

  get size(): number {
    return this.byId.size;
  }

  /** In the order of their turns; none is empty. */
  lines(): Ticket[][] {
    return [...this.byChat.values()];
  }

  line(chatId: number): readonly Ticket[] {
    return this.byChat.get(chatId) ?? [];
  }

  tickets(): Ticket[] {
    return [...this.byId.values()];
  }

  inFlight(lane?: Lane): Ticket[] {
    return [...this.flying].filter((ticket) => !lane || ticket.flight?.lane === lane);
  }

  get(rowId: number): Ticket | undefined {
    return this.byId.get(rowId);
  }

  withJob(jobId: string): Ticket | undefined {
    const ticket = this.byId.get(parseInt(jobId, 10));
    return ticket && jobIdOf(ticket.row) === jobId ? ticket : undefined;
  }

  add(row: QueuedRow): void {
    this.enter({ row, notBefore: 0, setbacks: 0, firstSince: 0 });
  }

  remove(ticket: Ticket): void {
    const { id, chatId } = ticket.row;
    const line = this.byChat.get(chatId);
    if (!this.byId.delete(id) || !line) return;
    this.flying.delete(ticket);
    const index = line.indexOf(ticket);
    line.splice(index, 1);
    if (!line[0]) this.byChat.delete(chatId);
    else if (index === 0) line[0].firstSince = performance.now();
  }

  /** Moves a whole line to another chat. */
  move(from: number, to: number): Ticket[] {
    const line = this.byChat.get(from) ?? [];
    this.byChat.delete(from);
    for (const ticket of line) {
      Object.assign(ticket.row, { chatId: to, noteId: null });
      this.enter(ticket);
    }
    return line;
  }

  takeOff(ticket: Ticket, lane: Lane): void {
    ticket.flight = { lane, since: performance.now() };
    this.flying.add(ticket);
  }

  /** The chat has had its turn, and goes to the back. */
  land(ticket: Ticket): void {
    ticket.flight = undefined;
    this.flying.delete(ticket);
    const { chatId } = ticket.row;
    const line = this.byChat.get(chatId);
    if (line && this.byChat.delete(chatId)) this.byChat.set(chatId, line);
  }

  private enter(ticket: Ticket): void {
    const line = this.byChat.get(ticket.row.chatId) ?? [];
    ticket.firstSince = performance.now();
    line.push(ticket);
    this.byChat.set(ticket.row.chatId, line);
    this.byId.set(ticket.row.id, ticket);
  }
}
