import { randomInt } from 'node:crypto';
import type { OpdsLogin, Pairing } from '@anaquel/contracts';
import { type Identity, ServerAddress, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { Tokens } from '../sign-in/tokens';

const OPDS_PASSWORD = 'opds-password';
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

/** Credentials for reading devices. They open the feeds and the e-ink page, and nothing else. */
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

  private get origin(): string {
    return this.address.forDevices ?? this.address.local;
  }

  /** Replaces the reader's password. It alone names the reader, so clients may send any user name. */
  newOpdsLogin(readerId: number): OpdsLogin {
    const groups = [4, 4, 4, 4].map(typeable);
    this.replace(OPDS_PASSWORD, readerId, null, groups.join(''));
    return { url: this.opdsUrl, username: 'reader', password: groups.join('-') };
  }

  identifyOpdsPassword(password: string): Identity | null {
    return this.tokens.identify(OPDS_PASSWORD, asIssued(password));
  }

  revokeOpdsPassword(readerId: number): void {
    this.tokens.revokeAll(readerId, OPDS_PASSWORD);
  }

  newPairing(readerId: number): Pairing {
    const code = typeable(6);
    this.replace(PAIRING_CODE, readerId, PAIRING_MINUTES * 60, code);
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

  private replace(kind: string, readerId: number, lifetimeSeconds: number | null, secret: string): void {
    this.state.transaction(() => {
      this.tokens.revokeAll(readerId, kind);
      this.tokens.issue(kind, readerId, lifetimeSeconds, secret);
    });
  }
}
