import { type Book, type BookFile, Catalog } from '@anaquel/catalog';
import type { Delivery, DeliveryStatus, SeriesDelivery, SeriesPreview } from '@anaquel/contracts';
import { BotIdentity, type Caller } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { DailyQuota } from './ledger/daily-quota';
import type { DeliveryRow } from './ledger/delivery-row';
import { Ledger } from './ledger/ledger';
import { MailQueue } from './mail/mail-queue';
import { orderOf, pickFormat } from './orders';
import { ChatLines, fileKeyOf } from './scheduling/chat-lines';
import { ProgressNotes } from './scheduling/progress-notes';
import { Scheduler } from './scheduling/scheduler';
import type { ChatAddress } from './sender';
import { FailureNotices } from './texts/failure-notices';
import type { Refused } from './texts/refusals';

const MAX_SERIES_BOOKS = 500;
const MAX_WAITING_IN_CHAT = 1000;
const MAX_WAITING = 20_000;
/** A cached book has arrived before the second tap of a double tap. */
const DOUBLE_TAP_MS = 2000;

interface Wish {
  /** The reader's preferred format by default. */
  format?: string;
  /** The caller's private chat by default. */
  chat?: ChatAddress;
  /** Names one tap, which Telegram may tell of again after a restart. */
  key?: string;
}

interface Choice {
  book: Book;
  file: BookFile;
}

interface Accepted {
  row: DeliveryRow;
  repeated: boolean;
}

function tapOf(row: Pick<DeliveryRow, 'readerId' | 'chatId' | 'threadId' | 'bookId' | 'format'>): string {
  return `${row.readerId}/${row.chatId}/${row.threadId}/${fileKeyOf(row)}`;
}

/** Accepts requests to send books to a chat. */
@Injectable()
export class Deliveries {
  private readonly justTapped = new LRUCache<string, string>({ max: 5000, ttl: DOUBLE_TAP_MS });

  constructor(
    private readonly bot: BotIdentity,
    private readonly catalog: Catalog,
    private readonly ledger: Ledger,
    private readonly quota: DailyQuota,
    private readonly lines: ChatLines,
    private readonly scheduler: Scheduler,
    private readonly notes: ProgressNotes,
    private readonly notices: FailureNotices,
    private readonly mail: MailQueue,
  ) {}

  /** The request is committed by the time this returns. */
  request(caller: Caller, wish: Wish & { bookId: string }): (Delivery & { repeated: boolean }) | Refused {
    const book = this.catalog.book(caller.scope, wish.bookId);
    if (!book) return { refused: 'book-not-found' };
    const file = pickFormat(book, wish.format ?? caller.preferredFormat);
    if (!file || (wish.format && file.format !== wish.format.toLowerCase())) {
      return { refused: 'format-not-found' };
    }
    const accepted = this.accept(caller, [{ book, file }], wish);
    if ('refused' in accepted) return accepted;
    const [{ row, repeated }] = accepted as [Accepted];
    return { id: String(row.id), status: this.statusOf(row), repeated };
  }

  previewSeries(caller: Caller, wish: Wish & { seriesId: string }): SeriesPreview | Refused {
    const series = this.series(caller, wish);
    return 'refused' in series ? series : series.preview;
  }

  /** All of the series or none, in reading order. A book without the format comes in its best other one. */
  requestSeries(caller: Caller, wish: Wish & { seriesId: string }): SeriesDelivery | Refused {
    const series = this.series(caller, wish);
    if ('refused' in series) return series;
    const accepted = this.accept(caller, series.choices, wish);
    return 'refused' in accepted
      ? accepted
      : { ...series.preview, ids: accepted.map(({ row }) => `${row.id}`) };
  }

  /** A reader sees their own deliveries, and an admin all. */
  async find(caller: Caller, id: string): Promise<Delivery | null> {
    const row = this.ledger.find(id);
    if (!row || (row.readerId !== caller.readerId && caller.role !== 'admin')) return null;
    const status = this.statusOf(row);
    if (status === 'failed') return { id, status, reason: await this.notices.reason(row, caller.locale) };
    // Whoever asks again after hearing that it arrived means it.
    if (status === 'sent') this.justTapped.delete(tapOf(row));
    const ticket = status === 'queued' ? this.lines.get(row.id) : undefined;
    const position = ticket && this.notes.progress().get(ticket);
    return typeof position === 'number' ? { id, status, position } : { id, status };
  }

  statusOf({ id, status }: DeliveryRow): DeliveryStatus {
    return status === 'queued' && (this.lines.get(id)?.flight || this.mail.sendingId === id)
      ? 'sending'
      : status;
  }

  private series(
    caller: Caller,
    { seriesId, format }: Wish & { seriesId: string },
  ): { preview: SeriesPreview; choices: Choice[] } | Refused {
    const books = this.catalog.seriesBooks(caller.scope, seriesId, MAX_SERIES_BOOKS + 1);
    const name = books[0]?.series?.name;
    if (name === undefined) return { refused: 'series-not-found' };
    if (books.length > MAX_SERIES_BOOKS) return { refused: 'series-too-long' };
    const choices = books.flatMap((book) => {
      const file = pickFormat(book, format ?? caller.preferredFormat);
      return file ? [{ book, file }] : [];
    });
    const bytes = choices.reduce((sum, { file }) => sum + file.size, 0);
    return { preview: { name, books: choices.length, bytes }, choices };
  }

  /** One row for each choice: a new one, or the one that the same wish already has. */
  private accept(caller: Caller, choices: Choice[], { chat, key }: Wish): Accepted[] | Refused {
    const chatId = chat?.chatId ?? caller.chatId;
    if (chatId === null || this.bot.id === null) return { refused: 'no-chat' };
    const orders = choices.map(({ book, file }) => ({
      ...orderOf(caller, book, file),
      destination: 'chat' as const,
      chatId,
      threadId: chat?.threadId ?? null,
      inSeries: choices.length > 1 ? (1 as const) : (0 as const),
      requestKey: key ?? null,
    }));

    const line = this.lines.line(chatId).map(({ row }) => row);
    const known = [
      ...line.filter((row) => row.status === 'queued'),
      ...(key ? this.ledger.withKey(key) : []),
    ];
    const earlier = new Map(known.map((row) => [tapOf(row), row]));
    const repeats = orders.map((order) => earlier.get(tapOf(order)) ?? this.recent(tapOf(order)));
    const fresh = orders.filter((_, index) => !repeats[index]);
    if (fresh.length > 0) {
      if (line.length + fresh.length > MAX_WAITING_IN_CHAT || this.lines.size + fresh.length > MAX_WAITING) {
        return { refused: 'too-many-waiting' };
      }
      const bookIds = fresh.map(({ bookId }) => bookId);
      if (!this.quota.allows(caller, bookIds)) return { refused: 'quota-reached' };
    }

    const added = this.ledger.add(fresh);
    for (const row of added) this.justTapped.set(tapOf(row), String(row.id));
    this.scheduler.admit(added);
    return repeats.map((row) => ({ row: row ?? (added.shift() as DeliveryRow), repeated: !!row }));
  }

  /** Asking again after a failure is a new try, unless it could only fail the same way. */
  private recent(tap: string): DeliveryRow | undefined {
    const id = this.justTapped.get(tap);
    const row = id === undefined ? undefined : this.ledger.find(id);
    return row?.status !== 'failed' || row.reason === 'too-large' ? row : undefined;
  }
}
