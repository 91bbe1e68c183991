import { sameSecret, Secrets } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { CONSOLE_OWNER } from '../people/readers';
import { Sessions } from '../sign-in/sessions';
import { authorization, type Credential, type Proof } from './credential';

/** `Authorization: Bearer` with `ADMIN_TOKEN` or a session's token. */
@Injectable()
export class BearerCredential implements Credential {
  readonly challenge = 'Bearer';

  constructor(
    private readonly secrets: Secrets,
    private readonly sessions: Sessions,
  ) {}

  identify(request: FastifyRequest): Proof | null | undefined {
    const token = authorization(request, 'bearer');
    if (token === undefined) return undefined;
    return sameSecret(token, this.secrets.adminToken) ? CONSOLE_OWNER : this.sessions.identify(token);
  }
}
