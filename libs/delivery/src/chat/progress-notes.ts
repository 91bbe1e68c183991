import { formatSize, translator } from '@anaquel/i18n';
import { messageOf } from '@anaquel/platform';
import { Injectable, Logger } from '@nestjs/common';
import type { DeliveryRow } from '../ledger/delivery.entity';
import { Ledger } from '../ledger/ledger';
import { Planner } from '../scheduling/planner';
import { Troubles } from '../scheduling/troubles';
import { type OpenDelivery, WaitingLines } from '../scheduling/waiting-lines';
import { chatOf } from './chat-channel';
import { UPLOAD_BOOK } from './chat-jobs';
import { FloodPacer } from './flood-pacer';
import { SendError, Sender } from './sender';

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
  private readonly shown = new WeakMap<OpenDelivery, Shown>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly lines: WaitingLines,
    private readonly planner: Planner,
    private readonly pacer: FloodPacer,
    private readonly troubles: Troubles,
    private readonly ledger: Ledger,
    private readonly sender: Sender,
  ) {}

  /** It ticks only while there are open rows. */
  follow(busy: boolean): void {
    if (busy === (this.timer !== undefined)) return;
    clearInterval(this.timer);
    this.timer = busy ? setInterval(() => this.tick(), TICK_MS) : undefined;
  }

  /** Of the first in each chat's line, where there is something to say. */
  progress(): Map<OpenDelivery, Progress> {
    const files = new Map<string | undefined, Progress>();
    for (const running of this.lines.running(UPLOAD_BOOK))
      files.set(this.planner.needsOf(running).upload?.key, 'uploading');
    const progress = new Map<OpenDelivery, Progress>();
    let place = 0;
    for (const [first] of this.lines.lines()) {
      if (first?.row.status !== 'queued' || first.row.destination !== 'chat') continue;
      const { job, upload } = this.planner.needsOf(first);
      if (!first.running && (this.troubles.paused || this.troubles.holdsUp(job)))
        progress.set(first, 'paused');
      else if (upload) {
        const state = files.get(upload.key) ?? ++place;
        files.set(upload.key, state);
        progress.set(first, state);
      }
    }
    return progress;
  }

  remove(row: DeliveryRow): void {
    if (row.noteId !== null) this.quietly(row, this.sender.deleteNotice(chatOf(row).chatId, row.noteId));
    row.noteId = null;
  }

  private tick(): void {
    const now = performance.now();
    if (now < this.troubles.outageUntil) return;
    const calls: (() => void)[][] = [[], []];
    for (const [delivery, progress] of this.progress()) {
      const { row } = delivery;
      const shown = this.shown.get(delivery) ?? { noteAt: delivery.firstSince + NOTE_AFTER_MS, actionAt: 0 };
      this.shown.set(delivery, shown);
      if (this.pacer.bookWait(chatOf(row).chatId) > TICK_MS / 10) continue;
      if (progress === 'uploading' && delivery.running && now >= shown.actionAt) {
        shown.actionAt = now + ACTION_EVERY_MS;
        this.quietly(row, this.sender.showUploading(chatOf(row)));
      }
      if (progress !== shown.progress && now >= shown.noteAt) {
        // Chats that have heard nothing yet come first.
        calls[shown.progress ? 1 : 0]?.push(() => this.quietly(row, this.show(delivery, shown, progress)));
      }
    }
    for (const call of calls.flat().slice(0, CALLS_PER_TICK)) call();
  }

  private async show({ row }: OpenDelivery, shown: Shown, progress: Progress): Promise<void> {
    this.pacer.takeBookTurn(chatOf(row).chatId);
    shown.noteAt = Infinity;
    try {
      const t = await translator(row.locale, 'delivery');
      const values = { title: row.title, size: formatSize(row.size, row.locale), position: progress };
      const text = t(`progress.${typeof progress === 'number' ? 'waiting' : progress}`, values);
      shown.progress = progress;
      if (row.noteId !== null) return await this.sender.editNotice(chatOf(row).chatId, row.noteId, text);

      row.noteId = await this.sender.sendNotice(chatOf(row), { text }, { silent: true });
      if (row.status === 'queued' && this.lines.get(row.id)) this.ledger.record([row]);
      else this.remove(row);
    } finally {
      shown.noteAt = performance.now() + NOTE_EVERY_MS;
    }
  }

  /** A note is a courtesy: of its failures, only a flood limit matters. */
  private quietly(row: DeliveryRow, call: Promise<void>): void {
    call.catch((error: unknown) => {
      const failure = error instanceof SendError ? error.failure : null;
      if (failure?.kind === 'flood') this.pacer.hold(chatOf(row).chatId, failure.retryAfter);
      else new Logger('Delivery').debug(`No progress note for delivery ${row.id}: ${messageOf(error)}`);
    });
  }
}
