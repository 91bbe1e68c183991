import type { Identity } from '@anaquel/platform';
import { authorization, type Credential, DeviceKeys } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

/** HTTP Basic, with the password from the bot's `/opds`. */
@Injectable()
export class OpdsCredential implements Credential {
  readonly challenge = 'Basic realm="Anaquel", charset="UTF-8"';

  constructor(private readonly keys: DeviceKeys) {}

  identify(request: FastifyRequest): Identity | null | undefined {
    const encoded = authorization(request, 'basic');
    if (encoded === undefined) return undefined;
    const login = Buffer.from(encoded, 'base64').toString();
    return this.keys.identifyOpdsPassword(login.slice(login.indexOf(':') + 1));
  }
}
