import { type Identity, UrlSigner } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';

export const LINK_SECONDS = 86_400;

@Injectable()
export class DownloadLinks {
  constructor(private readonly signer: UrlSigner) {}

  /** A path from the root that downloads with no header, as this reader. */
  sign(bookId: string, format: string, caller: Identity): string {
    return this.signer.sign(`/api/books/${bookId}/files/${encodeURIComponent(format)}`, caller, LINK_SECONDS);
  }
}
