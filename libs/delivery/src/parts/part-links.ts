import { type Identity, UrlSigner } from '@anaquel/platform';
import type { Credential } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

/** One copy of one file of a book. */
export interface PartsOf {
  id: string;
  format: string;
  stamp: string;
}

function pathOf({ id, format, stamp }: PartsOf): string {
  return `/api/parts/${id}/${format}/${stamp}`;
}

/** The signature is in the path, so that a page's relative addresses carry it. It opens that book alone. */
@Injectable()
export class PartLinks implements Credential {
  constructor(private readonly signer: UrlSigner) {}

  base(parts: PartsOf, caller: Identity): string {
    return `${this.signer.signDaily(pathOf(parts), caller).replace('?sig=', '/')}/`;
  }

  identify({ params }: FastifyRequest): Identity | null {
    const parts = params as PartsOf & { signature: string };
    return this.signer.verify(pathOf(parts), parts.signature);
  }
}
