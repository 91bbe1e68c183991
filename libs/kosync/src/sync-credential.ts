import { type Identity, Problem } from '@anaquel/platform';
import { type Credential, DeviceKeys } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

/** In English, because KOReader does not say what language it speaks. */
const WRONG_PASSWORD =
  'Use your OPDS password, with any user name. If it works for OPDS but not here, it is from before this ' +
  "library had sync: make a new one with /opds in the library's chat, or in its Settings.";

/** KOReader shows the `message` of a refusal. */
export function wrongPassword(status: 401 | 402): Problem {
  const headers = { 'content-type': 'application/json' };
  return new Problem(status, 'wrong-sync-password', WRONG_PASSWORD, headers, { message: WRONG_PASSWORD });
}

/** The MD5 of the OPDS password, which is all that KOReader's sync ever sends. */
@Injectable()
export class SyncCredential implements Credential {
  constructor(private readonly keys: DeviceKeys) {}

  identify({ headers }: FastifyRequest): Identity | undefined {
    const key = headers['x-auth-key'];
    if (typeof key !== 'string') return undefined;
    const identity = this.keys.identifySyncKey(key);
    if (!identity) throw wrongPassword(401);
    return identity;
  }
}
