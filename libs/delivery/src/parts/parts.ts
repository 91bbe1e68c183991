import { once } from 'node:events';
import { type Book, Libraries } from '@anaquel/catalog';
import { type BookParts, type Outline, type PartQuery, READABLE_FORMATS } from '@anaquel/contracts';
import { chooseFile, FileOpener, fileRefOf, type Offer, offersOf, type OpenedFile } from '@anaquel/files';
import { type Caller, isRefusal, Refusal } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import PQueue from 'p-queue';
import type { Channel } from '../channel';
import { Downloads } from '../downloads/downloads';
import { OpenDownloads } from '../downloads/open-downloads';
import type { DeliveryRow, Wanted } from '../ledger/delivery.entity';
import { Ledger } from '../ledger/ledger';
import { type Choice, Requests } from '../requests/requests';
import { type Refused, unlessRefused } from '../texts/refusals';
import { damagedPage } from './damaged-page';
import { partHeaders } from './part-headers';
import { PartLinks, type PartsOf } from './part-links';
import { Unpackers } from './unpackers';

/** A part is whole in memory until it has left. */
const PARTS_AT_ONCE = 3;

/** The formats in which the reader can show a book, best first. */
export function readableFormats(book: Book): BookParts['formats'] {
  const offers = offersOf(book).filter(({ format, converted }) => !converted || format === 'epub');
  return READABLE_FORMATS.filter((readable) => offers.some(({ format }) => format === readable));
}

/** Books in parts, for the reader. To the ledger and the quota, reading a book is downloading it. */
@Injectable()
export class Parts implements Channel {
  readonly destination = 'download';
  private readonly queues = new Map<number, PQueue>();

  constructor(
    private readonly requests: Requests,
    private readonly ledger: Ledger,
    private readonly libraries: Libraries,
    private readonly opener: FileOpener,
    private readonly downloads: Downloads,
    private readonly openDownloads: OpenDownloads,
    private readonly links: PartLinks,
    private readonly unpackers: Unpackers,
  ) {}

  choose(_: Caller, book: Book, wanted: string | undefined): Offer | Refused {
    const format = readableFormats(book).find((readable) => !wanted || readable === wanted);
    return (format && chooseFile(book, { format })) ?? { refused: 'format-not-found' };
  }

  /** A book takes many evenings, and counts on the first. */
  earlier(wanted: Wanted): DeliveryRow | undefined {
    return this.ledger.download(wanted, 0);
  }

  async open(
    caller: Caller,
    id: string,
    wanted: string | undefined,
    reply: FastifyReply,
  ): Promise<BookParts> {
    const { book, offer, file } = await this.downloads.open(caller, id, wanted, reply, this);
    const format = offer.format as BookParts['format'];
    const outline = await this.outlineOf(caller, { book, offer }, file);
    if (!reply.raw.closed && reply.request.method === 'GET') await this.count(caller, { book, offer }, file);
    const base = this.links.base({ id: book.id, format, stamp: file.stamp }, caller);
    return { bookId: book.id, title: book.title, format, formats: readableFormats(book), base, ...outline };
  }

  async send(
    caller: Caller,
    parts: PartsOf,
    name: string,
    query: PartQuery,
    reply: FastifyReply,
  ): Promise<void> {
    const { readerId } = caller;
    const choice = await unlessRefused(this.requests.choose(this, caller, parts.id, parts.format), caller);
    const queue = this.queues.get(readerId) ?? this.addQueue(readerId);
    const closing = once(reply.raw, 'close').catch(() => undefined);
    await queue.add(async () => {
      if (reply.raw.closed) return;
      const file = await this.fileOf(caller, choice, parts.stamp);
      // An address from someone else, sent with one's own header, counts too.
      if (!this.earlier({ readerId, bookId: choice.book.id, format: parts.format }))
        await this.count(caller, choice, file);
      if (parts.format === 'pdf') await this.downloads.send(caller, parts.id, parts.format, reply, this);
      else await this.sendPart(caller, choice, file, { ...query, name }, reply);
      await closing;
    });
  }

  private addQueue(readerId: number): PQueue {
    const queue = new PQueue({ concurrency: PARTS_AT_ONCE });
    this.queues.set(readerId, queue);
    return queue.on('idle', () => this.queues.delete(readerId));
  }

  private async fileOf(caller: Caller, choice: Choice, stamp: string): Promise<OpenedFile> {
    const [ref, libraries] = [fileRefOf(choice.book, choice.offer), this.libraries.all()];
    try {
      if ((await this.opener.stamp(ref, libraries)) === stamp) return await this.opener.open(ref, libraries);
    } catch (error) {
      throw await this.downloads.explain(error, caller, choice);
    }
    throw new Refusal('conflict', 'file-changed', 'The file has changed. Open the book again.');
  }

  private async count(caller: Caller, choice: Choice, { size }: OpenedFile): Promise<void> {
    const wish = { format: choice.offer.format };
    await unlessRefused(this.requests.accept(this, caller, [{ ...choice, size }], wish), caller);
  }

  private async outlineOf(caller: Caller, { book, offer }: Choice, file: OpenedFile): Promise<Outline> {
    const { format } = offer;
    if (format !== 'pdf')
      return (await this.unpackers.ask(book.libraryId, { ...file, format }, caller)).outline as Outline;
    return { layout: 'pdf', rightToLeft: false, sections: [{ path: 'pdf', size: file.size }], chapters: [] };
  }

  private async sendPart(
    caller: Caller,
    { book, offer: { format } }: Choice,
    file: OpenedFile,
    wanted: PartQuery & { name: string },
    reply: FastifyReply,
  ): Promise<void> {
    const mayGzip = /\bgzip\b/.test(String(reply.request.headers['accept-encoding']));
    const request = { ...file, format, part: { ...wanted, mayGzip } };
    const { part } = await this.unpackers
      .ask(book.libraryId, request, caller)
      .catch(async (error: unknown) => {
        if (wanted.section === undefined || !isRefusal(error, 'book-damaged')) throw error;
        return { part: await damagedPage(caller.locale) };
      });
    if (!part) throw new Refusal('not-found', 'part-not-found', 'The book has no such part.');
    if (reply.raw.closed) return;
    this.openDownloads.watch(caller, book.id, reply.raw);
    await reply.headers(partHeaders(part)).send(part.bytes);
  }
}
