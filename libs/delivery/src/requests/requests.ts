import { type Book, Catalog } from '@anaquel/catalog';
import { chooseFile, type Offer } from '@anaquel/files';
import { type Caller, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Channel } from '../channel';
import type { ChatAddress } from '../chat/sender';
import { DailyQuota } from '../ledger/daily-quota';
import type { DeliveryOrder, DeliveryRow } from '../ledger/delivery.entity';
import { Ledger } from '../ledger/ledger';
import { Receipts } from '../ledger/receipts';
import { Scheduler } from '../scheduling/scheduler';
import { lineOf, WaitingLines } from '../scheduling/waiting-lines';
import { cut } from '../texts/cut';
import type { Refused } from '../texts/refusals';

const MAX_TITLE = 200;
const MAX_WAITING_IN_LINE = 1000;
const MAX_WAITING = 20_000;
/** A cached book has arrived before the second tap of a double tap. */
const DOUBLE_TAP_MS = 2000;

export interface Wish {
  /** The reader's preferred format by default. */
  format?: string;
  /** The caller's private chat by default. */
  chat?: ChatAddress;
  /** Names one tap, which Telegram may tell of again after a restart. */
  key?: string;
}

export interface Choice {
  book: Book;
  offer: Offer;
  /** Of the file, where that is known better than the catalogue knows it. */
  size?: number;
}

/** For each choice, the order and the row that the same wish already has. */
type Review = { order: DeliveryOrder; earlier: DeliveryRow | undefined }[];

function tapOf({ readerId, destination, chatId, threadId, bookId, format }: DeliveryOrder): string {
  return [readerId, destination, chatId, threadId, bookId, format].join('/');
}

/** The one path by which a reader gets a file, on every channel: scope, choice, double taps, quota, ledger. */
@Injectable()
export class Requests {
  private readonly justTapped = new LRUCache<string, string>({ max: 5000, ttl: DOUBLE_TAP_MS });

  constructor(
    private readonly state: StateDatabase,
    private readonly catalog: Catalog,
    private readonly ledger: Ledger,
    private readonly quota: DailyQuota,
    private readonly receipts: Receipts,
    private readonly lines: WaitingLines,
    private readonly scheduler: Scheduler,
  ) {}

  choose(channel: Channel, caller: Caller, bookId: string, format?: string): Choice | Refused {
    const book = this.catalog.book(caller.scope, bookId);
    if (!book) return { refused: 'book-not-found' };
    const offer =
      channel.choose?.(caller, book, format) ??
      chooseFile(book, { format, preferred: caller.preferredFormat });
    if (!offer) return { refused: 'format-not-found' };
    return 'refused' in offer ? offer : { book, offer };
  }

  /** All that `accept` checks, with nothing written. */
  review(
    channel: Channel,
    caller: Caller,
    choices: Choice[],
    { format, chat, key }: Wish = {},
  ): Review | Refused {
    const { destination } = channel;
    const { readerId, locale } = caller;
    const chatId = destination === 'download' ? null : (chat?.chatId ?? caller.chatId);
    const orders = choices.map(({ book, offer, size }): DeliveryOrder => ({
      readerId,
      locale,
      destination,
      chatId,
      threadId: chat?.threadId ?? null,
      bookId: book.id,
      title: cut(book.title, MAX_TITLE),
      format: offer.format,
      size: size ?? offer.source.size,
      inSeries: Number(choices.length > 1),
      anyFormat: Number(!format),
      requestKey: key ?? null,
    }));

    const line = this.lines.line(lineOf({ readerId, destination, chatId, status: 'queued' }));
    const waiting = line.map(({ row }) => row).filter(({ status }) => status === 'queued');
    const known = new Map(
      [...waiting, ...(key ? this.ledger.withKey(key) : [])].map((row) => [tapOf(row), row]),
    );
    const review = orders.map((order) => ({
      order,
      earlier: known.get(tapOf(order)) ?? channel.earlier?.(order) ?? this.lastTap(order),
    }));

    const fresh = review.flatMap(({ order, earlier }) => (earlier ? [] : [order]));
    if (!fresh[0]) return review;
    const isFull =
      line.length + fresh.length > MAX_WAITING_IN_LINE || this.lines.size + fresh.length > MAX_WAITING;
    if (isFull && destination !== 'download') return { refused: 'too-many-waiting' };
    const bookIds = fresh.map(({ bookId }) => bookId);
    const isAllowed = this.quota.allows(caller, bookIds);
    return channel.refusal?.(fresh[0]) ?? (isAllowed ? review : { refused: 'quota-reached' });
  }

  /** All or none, committed by the time this returns. Each choice has a new row, or the one that it repeats. */
  accept(channel: Channel, caller: Caller, choices: Choice[], wish?: Wish): DeliveryRow[] | Refused {
    const review = this.review(channel, caller, choices, wish);
    if ('refused' in review) return review;
    const added = this.state.transaction(() => {
      const rows = this.ledger.add(review.flatMap(({ order, earlier }) => (earlier ? [] : [order])));
      for (const row of rows) if (!row.open) this.receipts.record(row, { downloads: 1 });
      return rows;
    });
    for (const { earlier } of review)
      if (earlier?.destination === 'download') this.receipts.announce(earlier);
    for (const row of added) this.justTapped.set(tapOf(row), String(row.id));
    this.scheduler.admit(added.filter(({ open }) => open));
    return review.map(({ earlier }) => earlier ?? (added.shift() as DeliveryRow));
  }

  /** Whoever asks again after hearing that the book has arrived means it. */
  endDoubleTap(row: DeliveryRow): void {
    if (this.justTapped.peek(tapOf(row)) === String(row.id)) this.justTapped.delete(tapOf(row));
  }

  /** Asking again after a failure is a new try, unless it could only fail the same way. */
  private lastTap(order: DeliveryOrder): DeliveryRow | undefined {
    const id = this.justTapped.get(tapOf(order));
    const row = id === undefined ? undefined : this.ledger.find(id);
    return row?.status !== 'failed' || row.reason === 'too-large' ? row : undefined;
  }
}
