import { randomToken, ServerAddress, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { Tokens } from './tokens';

const LINK = 'login-link';
const SESSION = 'session';
const LINK_SECONDS = 3600;
const SESSION_SECONDS = 90 * 86_400;

/** Signing in from a plain browser: a one-time link is exchanged for a bearer token. */
@Injectable()
export class Sessions {
  constructor(
    private readonly state: StateDatabase,
    private readonly tokens: Tokens,
    private readonly address: ServerAddress,
  ) {}

  /** The code is in the fragment, which browsers send to no server and no proxy's log. */
  loginLink(readerId: number): string {
    const code = this.tokens.issue(LINK, readerId, LINK_SECONDS, randomToken(18));
    return `${this.address.forLinks}/#login=${code}`;
  }

  /** The new session's token, or null if the link is spent or too old. */
  signIn(code: string): string | null {
    return this.state.transaction(() => {
      const readerId = this.tokens.spend(LINK, code);
      return readerId === null ? null : this.tokens.issue(SESSION, readerId, SESSION_SECONDS);
    });
  }

  readerOf(token: string): number | null {
    return this.tokens.readerOf(SESSION, token);
  }

  signOut(token: string): void {
    this.tokens.revoke(SESSION, token);
  }

  signOutEverywhere(readerId: number): void {
    this.tokens.revokeAll(readerId, LINK);
    this.tokens.revokeAll(readerId, SESSION);
  }
}
