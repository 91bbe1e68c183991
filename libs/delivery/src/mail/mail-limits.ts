import type { Settings } from '@anaquel/platform';

/** What Amazon documents for Send to Kindle by e-mail. */
const SERVICE_LIMIT_BYTES = 50_000_000;
/** Base64 writes 57 bytes as a line of 78. */
const ENCODED_GROWTH = 78 / 57;
const HEADER_BYTES = 10_000;

/** The largest file whose whole message stays within the mail server's limit and the service's. */
export function largestMailedFile({ MAIL_MAX_MB }: Settings): number {
  return Math.min(SERVICE_LIMIT_BYTES, Math.floor((MAIL_MAX_MB * 1e6 - HEADER_BYTES) / ENCODED_GROWTH));
}
