import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { Catalog } from '@anaquel/catalog';
import type { Caller } from '@anaquel/platform';
import { AccessPolicy } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';

/** As many connections as a download manager opens. */
const MAX_FOR_A_READER = 16;
const STALL_MS = 60_000;
const CHECK_MS = 2000;

/** Each download holds a socket and a file. This bounds how many a reader has, and for how long. */
@Injectable()
export class OpenDownloads {
  private readonly counts = new Map<number, number>();

  constructor(
    private readonly catalog: Catalog,
    private readonly policy: AccessPolicy,
  ) {}

  /**
   * Null if the reader has too many. It counts until the response closes and `open` has ended too, so that
   * hanging up is no way to pile up conversions.
   */
  admit<File>(
    { readerId }: Caller,
    response: ServerResponse,
    open: () => Promise<File>,
  ): Promise<File> | null {
    const count = this.counts.get(readerId) ?? 0;
    if (count >= MAX_FOR_A_READER || response.closed) return null;
    this.counts.set(readerId, count + 1);
    const opening = open();
    void Promise.allSettled([opening, once(response, 'close')]).then(() => {
      const left = (this.counts.get(readerId) ?? 1) - 1;
      if (left > 0) this.counts.set(readerId, left);
      else this.counts.delete(readerId);
    });
    return opening;
  }

  /** Cuts the response off when it stalls, or when its reader may no longer have the book. */
  watch({ readerId }: Caller, bookId: string, response: ServerResponse): void {
    let [written, movedAt] = [0, performance.now()];
    const timer = setInterval(() => {
      const bytes = response.socket?.bytesWritten ?? 0;
      if (bytes !== written) [written, movedAt] = [bytes, performance.now()];
      const caller = this.policy.callerFor(readerId);
      const isAllowed = caller && this.catalog.book(caller.scope, bookId);
      if (!isAllowed || performance.now() - movedAt > STALL_MS) response.destroy();
    }, CHECK_MS).unref();
    response.once('close', () => clearInterval(timer));
  }
}
