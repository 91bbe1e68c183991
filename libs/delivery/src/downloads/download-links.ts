import { UrlSigner } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';

export const LINK_SECONDS = 86_400;

@Injectable()
export class DownloadLinks {
  constructor(private readonly signer: UrlSigner) {}

  /** A path from the root that downloads with no header, as this reader. */
  sign(bookId: string, format: string, readerId: number): string {
    return this.signer.sign(
      `/api/books/${bookId}/files/${encodeURIComponent(format)}`,
      readerId,
      LINK_SECONDS,
    );
  }
}
