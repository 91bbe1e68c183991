import { UrlSigner } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Credential } from './credential';

/** The `sig` parameter of a cover's or a download's URL. */
@Injectable()
export class SignedUrlCredential implements Credential {
  constructor(private readonly signer: UrlSigner) {}

  identify({ url, query }: FastifyRequest): number | null | undefined {
    const { sig } = query as { sig?: unknown };
    return typeof sig === 'string' ? this.signer.verify(url.slice(0, url.indexOf('?')), sig) : undefined;
  }
}
