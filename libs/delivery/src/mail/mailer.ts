import { Readable } from 'node:stream';
import { type Book, Catalog, fold, Libraries } from '@anaquel/catalog';
import { type FailureReason, WHOLE_CATALOG } from '@anaquel/contracts';
import { mediaTypeOf } from '@anaquel/formats';
import { messageOf, Settings } from '@anaquel/platform';
import { Readers } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import { FileReading } from '../consumer/file-reading';
import type { DeliveryRow } from '../ledger/delivery-row';
import { bookCaption } from '../texts/caption';
import { fileNameOf } from '../texts/file-name';
import { MailAddresses } from './mail-addresses';
import { largestMailedFile } from './mail-limits';

const SILENCE_MILLISECONDS = 120_000;

export interface MailFailure {
  reason: FailureReason;
  detail: string | null;
}

/** E-readers' services garble other names. The book's own metadata still carries its real title. */
function asciiFileName(book: Book, format: string): string {
  const ascii = (text: string): string =>
    text
      .replace(/\P{ASCII}/gu, (letter) =>
        letter === letter.toLowerCase() ? fold(letter) : fold(letter).toUpperCase(),
      )
      .replace(/[^\w ,.()'-]+/g, ' ')
      .trim();
  const title = ascii(book.title);
  const authors = book.authors.map(({ id, name }) => ({ id, name: ascii(name) }));
  return fileNameOf({ id: book.id, title: /\w/.test(title) ? title : '', authors }, format);
}

/** Makes one attempt to hand a row's book to the owner's SMTP server. */
@Injectable()
export class Mailer {
  constructor(
    private readonly settings: Settings,
    private readonly catalog: Catalog,
    private readonly libraries: Libraries,
    private readonly addresses: MailAddresses,
    private readonly readers: Readers,
  ) {}

  /** Null once the server has taken the message, which does not mean that the e-reader has it. */
  async send(row: DeliveryRow): Promise<MailFailure | null> {
    if (this.readers.roleOf(row.readerId) === 'blocked')
      return { reason: 'cancelled', detail: 'The reader was blocked' };
    const to = this.addresses.of(row.readerId);
    if (!to) return { reason: 'mail-refused', detail: 'Mail is off, or the reader has no address any more' };
    // The reader's scope was checked when the request was accepted.
    const book = this.catalog.book(WHOLE_CATALOG, row.bookId);
    if (!book) return { reason: 'book-gone', detail: null };
    const chunks = await this.read(book, row.format);
    if (!Array.isArray(chunks)) return chunks;

    const { createTransport } = await import('nodemailer');
    const transport = createTransport({
      url: this.settings.SMTP_URL,
      socketTimeout: SILENCE_MILLISECONDS,
    } as object);
    const filename = asciiFileName(book, row.format);
    try {
      await transport.sendMail({
        from: this.settings.MAIL_FROM,
        to,
        // Never the bare title: Amazon takes the subject "Convert" as an order.
        subject: filename,
        text: await bookCaption(book, row.locale),
        attachments: [{ filename, contentType: mediaTypeOf(row.format), content: Readable.from(chunks) }],
      });
      return null;
    } catch (error) {
      const { responseCode = 0 } = error as { responseCode?: number };
      return { reason: responseCode >= 500 ? 'mail-refused' : 'gave-up', detail: messageOf(error) };
    } finally {
      transport.close();
    }
  }

  /** Whole, before the message begins, so that a failing disk cannot mail half a book. The size is bounded. */
  private async read(book: Book, format: string): Promise<Buffer[] | MailFailure> {
    const name = book.files.find((file) => file.format === format)?.name;
    if (!name) return { reason: 'book-gone', detail: null };
    const file = await this.libraries.locate(book, name);
    if (!file.found && file.reason === 'offline') return { reason: 'library-offline', detail: null };
    if (!file.found || file.size === 0)
      return { reason: 'file-unreadable', detail: file.found ? 'empty' : file.reason };
    if (file.size > largestMailedFile(this.settings)) {
      return { reason: 'mail-refused', detail: 'The file has grown past MAIL_MAX_MB' };
    }
    try {
      const chunks: Buffer[] = [];
      for await (const chunk of new FileReading(file)) chunks.push(Buffer.from(chunk));
      return chunks;
    } catch (error) {
      return { reason: 'file-unreadable', detail: messageOf(error) };
    }
  }
}
