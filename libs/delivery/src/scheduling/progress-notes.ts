import { formatSize, translator } from '@anaquel/i18n';
import { messageOf } from '@anaquel/platform';
import { Injectable, Logger } from '@nestjs/common';
import { chatOf, type QueuedRow } from '../ledger/delivery-row';
import { Ledger } from '../ledger/ledger';
import { SendError, Sender } from '../sender';
import { ChatLines, fileKeyOf, type Ticket } from './chat-lines';
import { FloodPacer } from './flood-pacer';
import { Planner } from './planner';
import { Troubles } from './troubles';

const TICK_MS = 1000;
/** A book that arrives sooner needs no note. */
const NOTE_AFTER_MS = 2500;
const NOTE_EVERY_MS = 5000;
/** Telegram shows "sending a file" for five seconds. */
const ACTION_EVERY_MS = 4500;
/** Notes must leave most of the flood limit to the books. */
const CALLS_PER_TICK = 6;

/** A place in the queue counts from 1. */
type Progress = number | 'uploading' | 'paused';

interface Shown {
  progress?: Progress;
  noteAt: number;
  actionAt: number;
}

/** Keeps one silent message in a chat whose book is slow, and deletes it when the book is settled. */
@Injectable()
export class ProgressNotes {
  private readonly shown = new WeakMap<Ticket, Shown>();
  private timer: NodeJS.Timeout | undefined;
  private paused = false;

  constructor(
    private readonly lines: ChatLines,
    private readonly planner: Planner,
    private readonly pacer: FloodPacer,
    private readonly troubles: Troubles,
    private readonly ledger: Ledger,
    private readonly sender: Sender,
  ) {}

  /** It ticks only while there are open rows. */
  follow(busy: boolean, paused: boolean): void {
    this.paused = paused;
    if (busy === (this.timer !== undefined)) return;
    clearInterval(this.timer);
    this.timer = busy ? setInterval(() => this.tick(), TICK_MS) : undefined;
  }

  /** Of the first ticket in each line, where there is something to say. */
  progress(): Map<Ticket, Progress> {
    const files = new Map<string, Progress>();
    for (const { row } of this.lines.inFlight('upload')) files.set(fileKeyOf(row), 'uploading');
    const progress = new Map<Ticket, Progress>();
    let place = 0;
    for (const [ticket] of this.lines.lines()) {
      if (ticket?.row.status !== 'queued') continue;
      if (this.paused && !ticket.flight) progress.set(ticket, 'paused');
      else if (this.planner.laneOf(ticket) === 'upload') {
        const file = fileKeyOf(ticket.row);
        const state = files.get(file) ?? ++place;
        files.set(file, state);
        progress.set(ticket, state);
      }
    }
    return progress;
  }

  remove(row: QueuedRow): void {
    if (row.noteId !== null) this.quietly(row, this.sender.deleteNotice(row.chatId, row.noteId));
    row.noteId = null;
  }

  private tick(): void {
    const now = performance.now();
    if (now < this.troubles.outageUntil) return;
    const calls: (() => void)[][] = [[], []];
    for (const [ticket, progress] of this.progress()) {
      const { row } = ticket;
      const shown = this.shown.get(ticket) ?? { noteAt: ticket.firstSince + NOTE_AFTER_MS, actionAt: 0 };
      this.shown.set(ticket, shown);
      if (this.pacer.bookWait(row.chatId) > TICK_MS / 10) continue;
      if (progress === 'uploading' && ticket.flight && now >= shown.actionAt) {
        shown.actionAt = now + ACTION_EVERY_MS;
        this.quietly(row, this.sender.showUploading(chatOf(row)));
      }
      if (progress !== shown.progress && now >= shown.noteAt) {
        // Chats that have heard nothing yet come first.
        calls[shown.progress ? 1 : 0]?.push(() => this.quietly(row, this.show(ticket, shown, progress)));
      }
    }
    for (const call of calls.flat().slice(0, CALLS_PER_TICK)) call();
  }

  private async show({ row }: Ticket, shown: Shown, progress: Progress): Promise<void> {
    this.pacer.takeBookTurn(row.chatId);
    shown.noteAt = Infinity;
    try {
      const t = await translator(row.locale, 'delivery');
      const values = { title: row.title, size: formatSize(row.size, row.locale), position: progress };
      const text = t(`progress.${typeof progress === 'number' ? 'waiting' : progress}`, values);
      shown.progress = progress;
      if (row.noteId !== null) return await this.sender.editNotice(row.chatId, row.noteId, text);

      row.noteId = await this.sender.sendNotice(chatOf(row), { text }, { silent: true });
      if (row.status === 'queued' && this.lines.get(row.id)) this.ledger.save(row);
      else this.remove(row);
    } finally {
      shown.noteAt = performance.now() + NOTE_EVERY_MS;
    }
  }

  /** A note is a courtesy: of its failures, only a flood limit matters. */
  private quietly(row: QueuedRow, call: Promise<void>): void {
    call.catch((error: unknown) => {
      const failure = error instanceof SendError ? error.failure : null;
      if (failure?.kind === 'flood') this.pacer.hold(row.chatId, failure.retryAfter);
      else new Logger('Delivery').debug(`No progress note for delivery ${row.id}: ${messageOf(error)}`);
    });
  }
}
