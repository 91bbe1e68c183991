import { Catalog, Libraries } from '@anaquel/catalog';
import type { DownloadLink } from '@anaquel/contracts';
import { mediaTypeOf } from '@anaquel/formats';
import { type Caller, Problem, StateDatabase } from '@anaquel/platform';
import send from '@fastify/send';
import { Injectable } from '@nestjs/common';
import contentDisposition from 'content-disposition';
import type { FastifyReply } from 'fastify';
import { DailyQuota } from '../ledger/daily-quota';
import type { DeliveryOrder } from '../ledger/delivery-row';
import { Ledger } from '../ledger/ledger';
import { Receipts } from '../ledger/receipts';
import { orderOf } from '../orders';
import { fileNameOf } from '../texts/file-name';
import { refusalProblem, type Refused } from '../texts/refusals';
import { DownloadLinks, LINK_SECONDS } from './download-links';

interface Download {
  order: DeliveryOrder;
  path: string;
  fileName: string;
}

/** Serves books' files over HTTP. Refusals are thrown as `Problem`s, in the caller's language. */
@Injectable()
export class Downloads {
  constructor(
    private readonly state: StateDatabase,
    private readonly catalog: Catalog,
    private readonly libraries: Libraries,
    private readonly links: DownloadLinks,
    private readonly ledger: Ledger,
    private readonly quota: DailyQuota,
    private readonly receipts: Receipts,
  ) {}

  /** Checks all that the download will, because a browser shows a failed download's reason poorly. */
  async link(caller: Caller, bookId: string, format: string): Promise<DownloadLink> {
    const download = await this.find(caller, bookId, format);
    if ('refused' in download) throw await refusalProblem(download, caller.locale);
    const { order, fileName } = download;
    return { url: this.links.sign(order.bookId, order.format, caller), fileName };
  }

  async send(caller: Caller, bookId: string, format: string, reply: FastifyReply): Promise<void> {
    const { request } = reply;
    const download = await this.find(caller, bookId, format);
    if ('refused' in download) throw await refusalProblem(download, caller.locale);
    const { order, path, fileName } = download;
    const { statusCode, headers, stream } = await send(request.raw, encodeURI(path), {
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
      if (statusCode >= 400) throw await refusalProblem({ refused: 'file-unreadable' }, caller.locale);
      // The quota is checked again, with no wait before the row is written, for downloads begun together.
      if (statusCode < 300 && request.method === 'GET' && !this.record(caller, order)) {
        throw await refusalProblem({ refused: 'quota-reached' }, caller.locale);
      }
    } catch (error) {
      stream.destroy();
      throw error;
    }
    await reply
      .status(statusCode)
      .headers({
        ...headers,
        'content-type': mediaTypeOf(order.format),
        // Node would send a Latin-1 name as it is, which browsers read each in their own way.
        'content-disposition': contentDisposition(fileName, { fallback: fileName.replace(/[^ -~]/g, '_') }),
        'cache-control': 'private, no-cache',
        // Telegram's web clients fetch a Mini App's download themselves.
        'access-control-allow-origin': 'https://web.telegram.org',
      })
      .send(stream);
  }

  private async find(caller: Caller, bookId: string, format: string): Promise<Download | Refused> {
    const book = this.catalog.book(caller.scope, bookId);
    if (!book) return { refused: 'book-not-found' };
    const file = book.files.find((candidate) => candidate.format === format.toLowerCase());
    if (!file) return { refused: 'format-not-found' };
    const order: DeliveryOrder = { ...orderOf(caller, book, file), destination: 'download', chatId: null };
    if (!this.quota.allows(caller, [book.id]) && !this.isRepeat(order)) return { refused: 'quota-reached' };

    const found = await this.libraries.locate(book, file.name);
    if (!found.found) {
      const isAway = found.reason === 'offline' || found.reason === 'unresponsive';
      return { refused: isAway ? 'library-offline' : 'file-unreadable' };
    }
    return {
      order: { ...order, size: found.size },
      path: found.path,
      fileName: fileNameOf(book, file.format),
    };
  }

  /** A download can be resumed or repeated, as one, for as long as its link works. */
  private isRepeat(order: DeliveryOrder): boolean {
    return this.ledger.hasDownloaded(order, Date.now() - LINK_SECONDS * 1000);
  }

  /** Returns false when the quota forbids it. */
  private record(caller: Caller, order: DeliveryOrder): boolean {
    if (this.isRepeat(order)) return true;
    if (!this.quota.allows(caller, [order.bookId])) return false;
    this.state.transaction(() => {
      this.ledger.add([order]);
      this.receipts.record(order, { downloads: 1 });
    });
    return true;
  }
}
