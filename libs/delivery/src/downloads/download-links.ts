import { type Identity, UrlSigner } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';

export const LINK_SECONDS = 86_400;

@Injectable()
export class DownloadLinks {
  constructor(private readonly signer: UrlSigner) {}

  /** A path from the root that downloads with no header, as this reader. */
  sign(bookId: string, format: string, caller: Identity, fileName?: string): string {
    const parts = [bookId, 'files', format, ...(fileName ? [fileName] : [])];
    return this.signer.sign(`/api/books/${parts.map(encodeURIComponent).join('/')}`, caller, LINK_SECONDS);
  }
}
