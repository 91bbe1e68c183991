import type { MailSetup } from '@anaquel/contracts';
import { type OnForgetReader, Settings, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';

/** Amazon's and PocketBook's. With any domain allowed, the library could be used to mail strangers. */
const E_READER_DOMAINS = ['kindle.com', 'free.kindle.com', 'pbsync.com'];
/** No quotes, `%` or `!`, with which an address could name a second destination. */
const PLAIN_ADDRESS = /^\w[\w.+-]{0,63}@([a-z0-9.-]+)$/;
/** What Amazon documents for Send to Kindle by e-mail. */
const SERVICE_LIMIT_BYTES = 50_000_000;
/** Base64 writes 57 bytes as a line of 78. */
const ENCODED_GROWTH = 78 / 57;
const HEADER_BYTES = 10_000;

/** The largest file whose whole message stays within the mail server's limit and the service's. */
export function largestMailedFile({ MAIL_MAX_MB }: Settings): number {
  return Math.min(SERVICE_LIMIT_BYTES, Math.floor((MAIL_MAX_MB * 1e6 - HEADER_BYTES) / ENCODED_GROWTH));
}

/** The address of each reader's e-reader. */
@Injectable()
export class MailAddresses implements OnForgetReader {
  private readonly cache = new LRUCache<number, { address: string | null }>({ max: 10_000 });
  private readonly domains: string[];

  constructor(
    private readonly state: StateDatabase,
    private readonly settings: Settings,
  ) {
    this.domains = [...new Set([...E_READER_DOMAINS, ...settings.MAIL_DOMAINS])];
  }

  onForgetReader(readerId: number): void {
    this.remove(readerId);
  }

  /** Null while mail is off, or once the owner no longer allows the address's domain. */
  of(readerId: number): string | null {
    if (!this.settings.SMTP_URL) return null;
    let entry = this.cache.get(readerId);
    if (!entry) {
      const select = this.state.prepared<string>('SELECT address FROM mail_addresses WHERE readerId = ?');
      const stored = select.pluck().get(readerId);
      this.cache.set(readerId, (entry = { address: stored && this.isAllowed(stored) ? stored : null }));
    }
    return entry.address;
  }

  setupOf(readerId: number): MailSetup {
    const sender = this.settings.SMTP_URL ? (this.settings.MAIL_FROM ?? null) : null;
    return {
      sender,
      address: this.of(readerId),
      domains: this.domains,
      maxBytes: largestMailedFile(this.settings),
    };
  }

  /** False if the address is not an e-reader's. */
  save(readerId: number, typed: string): boolean {
    const address = typed
      .trim()
      .replace(/^<(.*)>$/, '$1')
      .replace(/^mailto:/i, '')
      .replace(/@.*/, (domain) => domain.toLowerCase());
    if (!this.isAllowed(address)) return false;
    this.state.prepared('REPLACE INTO mail_addresses VALUES (?, ?)').run(readerId, address);
    this.cache.delete(readerId);
    return true;
  }

  remove(readerId: number): void {
    this.state.prepared('DELETE FROM mail_addresses WHERE readerId = ?').run(readerId);
    this.cache.delete(readerId);
  }

  private isAllowed(address: string): boolean {
    return this.domains.includes(PLAIN_ADDRESS.exec(address)?.[1] ?? '');
  }
}
