import { createHmac, createSecretKey, type KeyObject, timingSafeEqual } from 'node:crypto';
import type { Secrets } from '../data-folder/secrets';
import type { Identity } from './caller';

const DAY_SECONDS = 86_400;
const MAC_LENGTH = 22;
const SIGNATURE = /^(\d{1,16})\.([\w-]{1,16})\.(\d{1,12})\.([\w-]{22})$/;

/** Signs URLs for requests that carry no header. A signature is bound to a path, an identity and an expiry. */
export class UrlSigner {
  private readonly key: KeyObject;

  constructor(secrets: Pick<Secrets, 'urlKey'>) {
    this.key = createSecretKey(secrets.urlKey, 'base64url');
  }

  /** `path` has no query; the result does, so append further parameters with `&`. */
  sign(path: string, identity: Identity, lifetimeSeconds: number): string {
    return this.signUntil(path, identity, Math.floor(Date.now() / 1000) + lifetimeSeconds);
  }

  /** The same URL all day, so that browsers can cache it; it works until the end of the next. */
  signDaily(path: string, identity: Identity): string {
    return this.signUntil(path, identity, (Math.floor(Date.now() / 1000 / DAY_SECONDS) + 2) * DAY_SECONDS);
  }

  /** Whom a valid, unexpired `sig` parameter names. Their credential may have ended since. */
  verify(path: string, signature: string): Identity | null {
    const [, reader, credentialId = '', expiry, mac] = SIGNATURE.exec(signature) ?? [];
    if (!mac || Number(expiry) * 1000 < Date.now()) return null;
    const expected = this.mac(path, `${reader}.${credentialId}.${expiry}`);
    return timingSafeEqual(Buffer.from(mac), Buffer.from(expected))
      ? { readerId: Number(reader), credentialId }
      : null;
  }

  private signUntil(path: string, identity: Identity, expiry: number): string {
    const claims = `${identity.readerId}.${identity.credentialId}.${expiry}`;
    return `${path}?sig=${claims}.${this.mac(path, claims)}`;
  }

  private mac(path: string, claims: string): string {
    return createHmac('sha256', this.key)
      .update(`${claims} ${path}`)
      .digest('base64url')
      .slice(0, MAC_LENGTH);
  }
}
