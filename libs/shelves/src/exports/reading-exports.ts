import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { type Book, Catalog } from '@anaquel/catalog';
import { SendError, Sender } from '@anaquel/delivery';
import { fileNameOf, IN_TELEGRAM } from '@anaquel/files';
import { translator } from '@anaquel/i18n';
import { type Caller, RateLimiter, Refusal } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { BookMarks } from '../marks/book-marks';
import { standingOf } from '../reading/reading-state';
import { Readings } from '../reading/readings';
import { notesMarkdown } from './notes-markdown';

const BOOKS_AT_ONCE = 50;
const UPLOAD_MS = 60_000;
/** A file for the chat is made in memory. */
const MAX_SENT_BYTES = 20_000_000;

export interface ExportFile {
  name: string;
  mediaType: string;
  /** Made as it is read. */
  content: () => AsyncIterable<string>;
}

/** A reader's notes on a book, or all their reading, as a file to keep. */
@Injectable()
export class ReadingExports {
  private readonly sends = new RateLimiter<number>(10, 1 / 30);

  constructor(
    private readonly readings: Readings,
    private readonly marks: BookMarks,
    private readonly catalog: Catalog,
    private readonly sender: Sender,
  ) {}

  notes({ readerId, locale }: Caller, book: Book): ExportFile {
    const marks = this.marks.of(readerId, book.id);
    return {
      name: fileNameOf(book, 'md', IN_TELEGRAM),
      mediaType: 'text/markdown; charset=utf-8',
      async *content() {
        yield await notesMarkdown(book, marks, locale);
      },
    };
  }

  everything(caller: Caller): ExportFile {
    return {
      name: 'anaquel-reading.json',
      mediaType: 'application/json',
      content: () => this.asJson(caller),
    };
  }

  /** Refuses in the caller's language. */
  async sendToChat(
    { readerId, chatId, locale }: Caller,
    { name, mediaType, content }: ExportFile,
  ): Promise<void> {
    const t = await translator(locale, 'reading');
    if (chatId === null) throw new Refusal('conflict', 'no-chat', t('export.notSent'));
    if (!this.sends.allows(readerId))
      throw new Refusal('too-many', 'not-sent', t('export.notSent'), this.sends.secondsToWait(readerId));
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const text of content()) {
      chunks.push(Buffer.from(text));
      size += chunks.at(-1)!.length;
      if (size > MAX_SENT_BYTES) throw new Refusal('impossible', 'not-sent', t('export.tooLarge'));
    }
    const upload = { name, mediaType, size, content: Readable.from(chunks), thumbnail: null, caption: '' };
    await this.sender.upload({ chatId }, upload, AbortSignal.timeout(UPLOAD_MS)).catch((error: unknown) => {
      throw error instanceof SendError ? new Refusal('unavailable', 'not-sent', t('export.notSent')) : error;
    });
  }

  private async *asJson(caller: Caller): AsyncGenerator<string> {
    const { readerId } = caller;
    const ids = [...new Set([...this.readings.bookIds(readerId), ...this.marks.bookIds(readerId)])];
    let separator = '';
    yield '{"books": [';
    for (const [index, id] of ids.entries()) {
      if (index % BOOKS_AT_ONCE === 0) await setImmediate();
      const entry = this.entry(caller, id);
      if (!entry) continue;
      yield `${separator}\n${JSON.stringify(entry, null, 2)}`;
      separator = ',';
    }
    yield '\n]}\n';
  }

  /** Notes outlive a book that has left the library. One that is still there but barred stays out. */
  private entry({ readerId, scope }: Caller, id: string): object | null {
    const [book] = this.catalog.inFull(scope, [id]);
    if (!book && this.catalog.evenIfHidden(id)?.present) return null;
    const state = this.readings.of(readerId, id);
    return {
      id,
      title: book?.title ?? null,
      authors: book?.authors.map(({ name }) => name) ?? [],
      isbn: book?.identifiers['isbn'] ?? null,
      ...standingOf(state),
      place: state.place,
      marks: this.marks.of(readerId, id),
    };
  }
}
