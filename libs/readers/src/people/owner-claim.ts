import { randomToken, sameSecret } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { Readers } from './readers';
import type { TelegramUser } from './telegram-user';

/** The one-time code that makes its bearer the first admin. It lasts until it is used or the server stops. */
@Injectable()
export class OwnerClaim {
  private code: string | null = null;

  constructor(private readonly readers: Readers) {}

  /** Null when there is an admin already. */
  open(): string | null {
    this.code = this.readers.adminIds().length === 0 ? randomToken(24) : null;
    return this.code;
  }

  claim(code: string, user: TelegramUser): boolean {
    if (!this.code || !sameSecret(code, this.code) || this.readers.adminIds().length > 0) return false;
    this.readers.remember(user, { role: 'admin', request: null });
    this.code = null;
    return true;
  }
}
