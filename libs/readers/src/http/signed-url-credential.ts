import { type Identity, UrlSigner } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Credential } from './credential';

/** The `sig` parameter of a cover's or a download's URL. The guard checks that its credential has not ended. */
@Injectable()
export class SignedUrlCredential implements Credential {
  constructor(private readonly signer: UrlSigner) {}

  identify({ url, query }: FastifyRequest): Identity | null | undefined {
    const { sig } = query as { sig?: unknown };
    return typeof sig === 'string' ? this.signer.verify(url.slice(0, url.indexOf('?')), sig) : undefined;
  }
}
