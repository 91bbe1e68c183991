import { hash, randomInt } from 'node:crypto';
import type { OpdsLogin, Pairing } from '@anaquel/contracts';
import { type Identity, ServerAddress, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { Tokens } from '../sign-in/tokens';

const OPDS_PASSWORD = 'opds-password';
const SYNC_KEY = 'sync-key';
const PAIRING_CODE = 'pairing-code';
const PAIRED_DEVICE = 'paired-device';

const PAIRING_MINUTES = 10;
export const PAIRED_DEVICE_SECONDS = 365 * 86_400;

/** One case and no look-alikes, because these are typed on e-ink keyboards. */
const ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';

function typeable(length: number): string {
  return Array.from({ length }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
}

/** Keyboards add capitals and spaces, and people leave out the hyphens. */
function asIssued(typed: string): string {
  return typed.toLowerCase().replace(/[\s-]/g, '');
}

/** KOReader's sync sends the MD5 of the password exactly as it was typed, so each likely spelling is a key. */
function syncKeysOf(groups: string[]): Set<string> {
  const spellings = ['-', '', ' ']
    .map((separator) => groups.join(separator))
    .flatMap((text) => [text, text.toUpperCase(), text.replace(/^./, (first) => first.toUpperCase())]);
  return new Set(spellings.map((text) => hash('md5', text)));
}

/** Credentials for reading devices. They open the feeds, progress sync and the e-ink page, and nothing else. */
@Injectable()
export class DeviceKeys {
  constructor(
    private readonly state: StateDatabase,
    private readonly tokens: Tokens,
    private readonly address: ServerAddress,
  ) {}

  get opdsUrl(): string {
    return `${this.origin}/opds`;
  }

  get syncUrl(): string {
    return `${this.origin}/kosync`;
  }

  private get origin(): string {
    return this.address.forDevices ?? this.address.local;
  }

  /** Replaces the reader's password. It alone names the reader, so clients may send any user name. */
  newOpdsLogin(readerId: number): OpdsLogin {
    const groups = [4, 4, 4, 4].map(typeable);
    this.state.transaction(() => {
      this.revokeOpdsPassword(readerId);
      this.tokens.issue(OPDS_PASSWORD, readerId, null, groups.join(''));
      for (const key of syncKeysOf(groups)) this.tokens.issue(SYNC_KEY, readerId, null, key);
    });
    return { url: this.opdsUrl, syncUrl: this.syncUrl, username: 'reader', password: groups.join('-') };
  }

  identifyOpdsPassword(password: string): Identity | null {
    return this.tokens.identify(OPDS_PASSWORD, asIssued(password));
  }

  identifySyncKey(md5: string): Identity | null {
    return this.tokens.identify(SYNC_KEY, md5.toLowerCase());
  }

  /** A password from release 0.1 has no sync key, and none can be made from its hash. */
  hasPasswordWithoutSync(readerId: number): boolean {
    return this.tokens.has(readerId, OPDS_PASSWORD) && !this.tokens.has(readerId, SYNC_KEY);
  }

  revokeOpdsPassword(readerId: number): void {
    this.state.transaction(() => {
      this.tokens.revokeAll(readerId, OPDS_PASSWORD);
      this.tokens.revokeAll(readerId, SYNC_KEY);
    });
  }

  newPairing(readerId: number): Pairing {
    const code = typeable(6);
    this.state.transaction(() => {
      this.tokens.revokeAll(readerId, PAIRING_CODE);
      this.tokens.issue(PAIRING_CODE, readerId, PAIRING_MINUTES * 60, code);
    });
    return { url: `${this.origin}/ink`, code, minutes: PAIRING_MINUTES };
  }

  /** Spends a code for a device's lasting token. The code is short, so callers must limit guesses. */
  pair(code: string): string | null {
    return this.state.transaction(() => {
      const readerId = this.tokens.spend(PAIRING_CODE, asIssued(code));
      return readerId === null ? null : this.tokens.issue(PAIRED_DEVICE, readerId, PAIRED_DEVICE_SECONDS);
    });
  }

  identifyDevice(token: string): Identity | null {
    return this.tokens.identify(PAIRED_DEVICE, token);
  }

  unpair(token: string): void {
    this.tokens.revoke(PAIRED_DEVICE, token);
  }

  unpairAll(readerId: number): void {
    this.tokens.revokeAll(readerId, PAIRING_CODE);
    this.tokens.revokeAll(readerId, PAIRED_DEVICE);
  }
}
