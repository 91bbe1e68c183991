import {
  type Identity,
  type OnForgetReader,
  randomToken,
  ServerAddress,
  StateDatabase,
} from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { Readers } from '../people/readers';
import { Tokens } from './tokens';

const LINK = 'login-link';
const SESSION = 'session';
const LINK_SECONDS = 3600;
const SESSION_SECONDS = 90 * 86_400;

/** The code is in the fragment, which browsers send to no server and no proxy's log. */
export function issueLoginLink(tokens: Tokens, address: ServerAddress, readerId: number): string {
  return `${address.forLinks}/#login=${tokens.issue(LINK, readerId, LINK_SECONDS, randomToken(18))}`;
}

/** Signing in from a plain browser: a one-time link is exchanged for a bearer token. */
@Injectable()
export class Sessions implements OnForgetReader {
  constructor(
    private readonly state: StateDatabase,
    private readonly tokens: Tokens,
    private readonly readers: Readers,
    private readonly address: ServerAddress,
  ) {}

  loginLink(readerId: number): string {
    return issueLoginLink(this.tokens, this.address, readerId);
  }

  /** The new session's token, or null if the link is spent or too old. */
  signIn(code: string): string | null {
    return this.state.transaction(() => {
      const readerId = this.tokens.spend(LINK, code);
      return readerId === null ? null : this.tokens.issue(SESSION, readerId, SESSION_SECONDS);
    });
  }

  identify(token: string): Identity | null {
    return this.tokens.identify(SESSION, token);
  }

  signOut(token: string): void {
    this.tokens.revoke(SESSION, token);
  }

  /** Ends every browser's session, and the signed links that were made in those or in Telegram. */
  signOutEverywhere(readerId: number): void {
    const reader = this.readers.get(readerId);
    this.state.transaction(() => {
      this.tokens.revokeAll(readerId, LINK);
      this.tokens.revokeAll(readerId, SESSION);
      if (reader || this.readers.isFixedAdmin(readerId))
        this.readers.write(readerId, { signOuts: (reader?.signOuts ?? 0) + 1 });
    });
  }

  /** Signs them out everywhere, and ends their devices' passwords too. */
  revokeEverything(readerId: number): void {
    this.state.transaction(() => {
      this.signOutEverywhere(readerId);
      this.tokens.revokeAll(readerId);
    });
  }

  onForgetReader(readerId: number): void {
    this.revokeEverything(readerId);
  }
}
