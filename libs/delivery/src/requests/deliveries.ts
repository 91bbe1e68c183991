import { type Book, Catalog } from '@anaquel/catalog';
import type { Delivery, SeriesDelivery, SeriesPreview } from '@anaquel/contracts';
import { chooseFile, type Offer } from '@anaquel/files';
import type { Caller } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import pTimeout from 'p-timeout';
import { ChatChannel } from '../chat/chat-channel';
import { FileIdCache } from '../chat/file-id-cache';
import type { DeliveryRow } from '../ledger/delivery.entity';
import { MailChannel } from '../mail/mail-channel';
import { bookCaption } from '../texts/caption';
import type { Refused } from '../texts/refusals';
import { DeliveryStates } from './delivery-states';
import { type Choice, Requests, type Wish } from './requests';

const MAX_SERIES_BOOKS = 500;
/** An inline answer that comes later is of no use. */
const INLINE_PATIENCE_MS = 1500;

type SeriesWish = Wish & { seriesId: string };

/** What the interfaces call to have books sent to a chat or an e-reader. */
@Injectable()
export class Deliveries {
  constructor(
    private readonly catalog: Catalog,
    private readonly requests: Requests,
    private readonly states: DeliveryStates,
    private readonly chat: ChatChannel,
    private readonly mail: MailChannel,
    private readonly fileIds: FileIdCache,
  ) {}

  /** The request is committed by the time this returns. */
  request(caller: Caller, wish: Wish & { bookId: string; via?: 'chat' | 'email' }): Delivery | Refused {
    const channel = wish.via === 'email' ? this.mail : this.chat;
    const choice = this.requests.choose(channel, caller, wish.bookId, wish.format);
    const rows = 'refused' in choice ? choice : this.requests.accept(channel, caller, [choice], wish);
    if ('refused' in rows) return rows;
    const [row] = rows as [DeliveryRow];
    return { id: String(row.id), status: this.states.statusOf(row) };
  }

  canMail(caller: Caller, book: Book): boolean {
    return !('refused' in this.mail.choose(caller, book));
  }

  previewSeries(caller: Caller, wish: SeriesWish): SeriesPreview | Refused {
    const series = this.series(caller, wish);
    return 'refused' in series ? series : series.preview;
  }

  /** All of the series or none, in reading order. A book that cannot be had in the format comes in its best one. */
  requestSeries(caller: Caller, wish: SeriesWish): SeriesDelivery | Refused {
    const series = this.series(caller, wish);
    if ('refused' in series) return series;
    const rows = this.requests.accept(this.chat, caller, series.choices, wish);
    return 'refused' in rows ? rows : { ...series.preview, ids: rows.map(({ id }) => String(id)) };
  }

  /** A file that Telegram already has, and sends by itself. It could not count towards a quota, so that forbids it. */
  async inlineFile(
    caller: Caller,
    book: Book,
  ): Promise<{ fileId: string; offer: Offer; caption: string } | null> {
    const offer = chooseFile(book, { preferred: caller.preferredFormat });
    if (caller.dailyQuota !== null || !offer || !this.fileIds.has(book, offer)) return null;
    const checking = this.fileIds.current(book, offer).catch(() => null);
    const stored = await pTimeout(checking, { milliseconds: INLINE_PATIENCE_MS, message: false });
    return stored ? { fileId: stored.fileId, offer, caption: await bookCaption(book, caller.locale) } : null;
  }

  private series(
    caller: Caller,
    { seriesId, format }: SeriesWish,
  ): { preview: SeriesPreview; choices: Choice[] } | Refused {
    const books = this.catalog.seriesBooks(caller.scope, seriesId, MAX_SERIES_BOOKS + 1, caller);
    const name = books[0]?.series?.name;
    if (name === undefined) return { refused: 'series-not-found' };
    if (books.length > MAX_SERIES_BOOKS) return { refused: 'series-too-long' };
    const choices = books.flatMap((book) => {
      const offer = chooseFile(book, { preferred: format ?? caller.preferredFormat });
      return offer ? [{ book, offer }] : [];
    });
    const bytes = choices.reduce((sum, { offer }) => sum + offer.source.size, 0);
    return { preview: { name, books: choices.length, bytes }, choices };
  }
}
