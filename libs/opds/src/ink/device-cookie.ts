import type { Identity } from '@anaquel/platform';
import { type Credential, DeviceKeys, PAIRED_DEVICE_SECONDS } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';

const NAME = 'anaquel-device';
const VALUE = new RegExp(`(?:^|;\\s*)${NAME}=([\\w-]+)`);

export function deviceTokenOf(request: FastifyRequest): string | undefined {
  return VALUE.exec(request.headers.cookie ?? '')?.[1];
}

/** Null removes the cookie. */
export function setDeviceToken(reply: FastifyReply, token: string | null): void {
  const age = token === null ? 0 : PAIRED_DEVICE_SECONDS;
  const secure = reply.request.protocol === 'https' ? '; Secure' : '';
  reply.header(
    'set-cookie',
    `${NAME}=${token ?? ''}; Max-Age=${age}; Path=/ink; HttpOnly; SameSite=Lax${secure}`,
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
