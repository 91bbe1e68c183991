import { Libraries } from '@anaquel/catalog';
import type { DownloadLink } from '@anaquel/contracts';
import { fileNameOf, FileOpener, fileRefOf, FileUnavailable, type OpenedFile } from '@anaquel/files';
import { mediaTypeOf } from '@anaquel/formats';
import { type Caller, Problem, Refusal } from '@anaquel/platform';
import send from '@fastify/send';
import { Injectable } from '@nestjs/common';
import contentDisposition from 'content-disposition';
import type { FastifyReply } from 'fastify';
import type { Channel } from '../channel';
import type { DeliveryRow, Wanted } from '../ledger/delivery.entity';
import { Ledger } from '../ledger/ledger';
import { type Choice, Requests } from '../requests/requests';
import { Notices } from '../texts/notices';
import { refusalOf, unlessRefused } from '../texts/refusals';
import { DownloadLinks, LINK_SECONDS } from './download-links';
import { OpenDownloads } from './open-downloads';

/** KOReader reads only the plain `filename`, and percent-decodes it. Browsers read `filename*`. */
function attachment(fileName: string): string {
  return contentDisposition(fileName, { fallback: fileName.replace(/[^ -~]+|%/gu, encodeURIComponent) });
}

/** Books' files over HTTP. What stands in the way is thrown as a `Refusal`, in the caller's language. */
@Injectable()
export class Downloads implements Channel {
  readonly destination = 'download';

  constructor(
    private readonly requests: Requests,
    private readonly ledger: Ledger,
    private readonly libraries: Libraries,
    private readonly opener: FileOpener,
    private readonly links: DownloadLinks,
    private readonly openDownloads: OpenDownloads,
    private readonly notices: Notices,
  ) {}

  /** A download can be resumed or repeated, as one, for as long as its link works. */
  earlier(wanted: Wanted): DeliveryRow | undefined {
    return this.ledger.download(wanted, Date.now() - LINK_SECONDS * 1000);
  }

  /** Checks and converts all that the download will, because a browser shows a failed download's reason poorly. */
  async link(caller: Caller, bookId: string, format: string, reply: FastifyReply): Promise<DownloadLink> {
    const { book, offer } = await this.open(caller, bookId, format, reply);
    const fileName = fileNameOf(book, offer.format);
    return { url: this.links.sign(book.id, offer.format, caller, fileName), fileName };
  }

  async send(
    caller: Caller,
    bookId: string,
    format: string,
    reply: FastifyReply,
    channel: Channel = this,
  ): Promise<void> {
    const { book, offer, file } = await this.open(caller, bookId, format, reply, channel);
    const { statusCode, headers, stream } = await send(reply.request.raw, encodeURI(file.path), {
      dotfiles: 'allow',
      index: false,
      contentType: false,
      cacheControl: false,
    });
    try {
      if (statusCode === 416) {
        const range = { 'content-range': headers['Content-Range'] ?? '' };
        throw new Problem(416, 'range-not-satisfiable', 'That range is beyond the end of the file.', range);
      }
      if (statusCode === 412) throw new Problem(412, 'file-changed', 'The file has changed since then.');
      if (statusCode >= 400) throw await refusalOf({ refused: 'file-unreadable' }, caller);
      // Whoever left during a conversion got nothing, and is not charged.
      if (reply.raw.closed) return void stream.destroy();
      const isResumed =
        statusCode === 206 && channel.earlier?.({ ...caller, bookId: book.id, format: offer.format });
      if (statusCode < 300 && reply.request.method === 'GET' && !isResumed) {
        await unlessRefused(
          this.requests.accept(channel, caller, [{ book, offer, size: file.size }], { format }),
          caller,
        );
      }
    } catch (error) {
      stream.destroy();
      throw error;
    }
    this.openDownloads.watch(caller, book.id, reply.raw);
    await reply
      .status(statusCode)
      .headers({
        ...headers,
        'content-type': mediaTypeOf(offer.format),
        'content-disposition': attachment(fileNameOf(book, offer.format)),
        'cache-control': 'private, no-cache',
        // Telegram's web clients fetch a Mini App's download themselves.
        'access-control-allow-origin': 'https://web.telegram.org',
      })
      .send(stream);
  }

  /** The file, if the caller may have it by this channel. Nothing is counted yet. */
  async open(
    caller: Caller,
    bookId: string,
    format: string | undefined,
    reply: FastifyReply,
    channel: Channel = this,
  ): Promise<Choice & { file: OpenedFile }> {
    const choice = await unlessRefused(this.requests.choose(channel, caller, bookId, format), caller);
    await unlessRefused(this.requests.review(channel, caller, [choice]), caller);
    const opening = this.openDownloads.admit(caller, reply.raw, () =>
      this.opener.open(fileRefOf(choice.book, choice.offer), this.libraries.all()),
    );
    if (!opening) throw await refusalOf({ refused: 'too-many-waiting' }, caller);
    try {
      return { ...choice, file: await opening };
    } catch (error) {
      throw await this.explain(error, caller, choice);
    }
  }

  /** What to throw for an error of the `FileOpener`. */
  async explain(error: unknown, caller: Caller, { book, offer: { format } }: Choice): Promise<unknown> {
    if (!(error instanceof FileUnavailable)) return error;
    const { reason } = error;
    if (reason === 'library-offline' || reason === 'file-unreadable')
      return refusalOf({ refused: reason }, caller);
    const failed = { readerId: caller.readerId, bookId: book.id, title: book.title, format, size: 0, reason };
    return new Refusal('impossible', reason, await this.notices.reason(failed, caller.locale));
  }
}
