import type { Identity } from '@anaquel/platform';
import { type Credential, DeviceKeys, PAIRED_DEVICE_SECONDS } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import { parse, serialize } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';

const NAME = 'anaquel-device';

export function deviceTokenOf(request: FastifyRequest): string | undefined {
  return parse(request.headers.cookie ?? '')[NAME] || undefined;
}

/** Null removes the cookie. */
export function setDeviceToken(reply: FastifyReply, token: string | null): void {
  const maxAge = token === null ? 0 : PAIRED_DEVICE_SECONDS;
  const secure = reply.request.protocol === 'https';
  reply.header(
    'set-cookie',
    serialize(NAME, token ?? '', { maxAge, path: '/ink', httpOnly: true, sameSite: 'lax', secure }),
  );
}

/** A page without scripts can send no header, so a paired device is known by a cookie. */
@Injectable()
export class DeviceCookie implements Credential {
  constructor(private readonly keys: DeviceKeys) {}

  identify(request: FastifyRequest): Identity | null | undefined {
    const token = deviceTokenOf(request);
    return token === undefined ? undefined : this.keys.identifyDevice(token);
  }
}
