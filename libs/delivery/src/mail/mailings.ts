import { Catalog } from '@anaquel/catalog';
import { type Delivery, MAIL_FORMATS } from '@anaquel/contracts';
import { type Caller, Settings } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { DailyQuota } from '../ledger/daily-quota';
import { Ledger } from '../ledger/ledger';
import { orderOf } from '../orders';
import type { Refused } from '../texts/refusals';
import { MailAddresses } from './mail-addresses';
import { largestMailedFile } from './mail-limits';
import { MailQueue } from './mail-queue';

/** For each reader. Mail providers suspend senders who pass a few hundred a day. */
const MAILINGS_A_DAY = 50;
const DAY_MS = 86_400_000;
const DOUBLE_TAP_MS = 2000;

interface MailWish {
  bookId: string;
  format?: string;
  /** Names one tap, which Telegram may tell of again after a restart. */
  key?: string;
}

/** Accepts requests to mail a book to a reader's e-reader. */
@Injectable()
export class Mailings {
  constructor(
    private readonly settings: Settings,
    private readonly catalog: Catalog,
    private readonly addresses: MailAddresses,
    private readonly ledger: Ledger,
    private readonly quota: DailyQuota,
    private readonly queue: MailQueue,
  ) {}

  /** The request is committed by the time this returns. */
  request(caller: Caller, { bookId, format, key }: MailWish): Delivery | Refused {
    const book = this.catalog.book(caller.scope, bookId);
    if (!book) return { refused: 'book-not-found' };
    if (!this.addresses.of(caller.readerId)) return { refused: 'no-mail-address' };
    const files = MAIL_FORMATS.filter((taken) => taken === (format ?? taken)).flatMap((taken) =>
      book.files.filter((file) => file.format === taken),
    );
    const file = files.find(({ size }) => size <= largestMailedFile(this.settings));
    if (!file) return { refused: files.length > 0 ? 'mail-too-large' : 'mail-format' };

    const now = Date.now();
    const lately = this.ledger.mailingsSince(caller.readerId, now - DAY_MS);
    const earlier = lately.find(
      (row) =>
        row.bookId === book.id &&
        row.format === file.format &&
        (row.status === 'queued' ||
          row.requestKey === key ||
          (row.status === 'sent' && row.requestedAt > now - DOUBLE_TAP_MS)),
    );
    if (earlier) return { id: String(earlier.id), status: earlier.status };
    if (lately.length >= MAILINGS_A_DAY || !this.quota.allows(caller, [book.id]))
      return { refused: 'quota-reached' };

    const order = { ...orderOf(caller, book, file), chatId: caller.chatId, requestKey: key ?? null };
    const [row] = this.ledger.add([{ ...order, destination: 'email' }]);
    this.queue.wake();
    return { id: String(row?.id), status: 'queued' };
  }
}
