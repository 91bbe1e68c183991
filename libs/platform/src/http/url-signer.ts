import { createHmac, createSecretKey, type KeyObject, timingSafeEqual } from 'node:crypto';
import type { Secrets } from '../data-folder/secrets';

const DAY_SECONDS = 86_400;
const MAC_LENGTH = 22;

/** Signs URLs for requests that carry no header. A signature is bound to a path, a reader and an expiry. */
export class UrlSigner {
  private readonly key: KeyObject;

  constructor(secrets: Pick<Secrets, 'urlKey'>) {
    this.key = createSecretKey(secrets.urlKey, 'base64url');
  }

  /** `path` has no query; the result does, so append further parameters with `&`. */
  sign(path: string, readerId: number, lifetimeSeconds: number): string {
    return this.signUntil(path, readerId, Math.floor(Date.now() / 1000) + lifetimeSeconds);
  }

  /** The same URL all day, so that browsers can cache it; it works until the end of the next. */
  signDaily(path: string, readerId: number): string {
    return this.signUntil(path, readerId, (Math.floor(Date.now() / 1000 / DAY_SECONDS) + 2) * DAY_SECONDS);
  }

  /** The reader whom a valid, unexpired `sig` parameter names. */
  verify(path: string, signature: string): number | null {
    const [, reader, expiry, mac] = /^(\d{1,16})\.(\d{1,12})\.([\w-]{22})$/.exec(signature) ?? [];
    if (!mac || Number(expiry) * 1000 < Date.now()) return null;
    const expected = this.mac(path, `${reader}.${expiry}`);
    return timingSafeEqual(Buffer.from(mac), Buffer.from(expected)) ? Number(reader) : null;
  }

  private signUntil(path: string, readerId: number, expiry: number): string {
    const claims = `${readerId}.${expiry}`;
    return `${path}?sig=${claims}.${this.mac(path, claims)}`;
  }

  private mac(path: string, claims: string): string {
    return createHmac('sha256', this.key)
      .update(`${claims} ${path}`)
      .digest('base64url')
      .slice(0, MAC_LENGTH);
  }
}
