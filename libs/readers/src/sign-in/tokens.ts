import { hash } from 'node:crypto';
import { type Identity, randomToken, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { ReadCache } from '../store/read-cache';

/** Of one kind, for one reader. A further one ends the oldest. */
const MAX_TOKENS = 20;
const CREDENTIAL_ID_LENGTH = 8;

interface Token {
  /** A hash, so that a copy of the database signs nobody in. */
  id: string;
  kind: string;
  readerId: number;
  expiresAt: number | null;
}

function idOf(kind: string, secret: string): string {
  return hash('sha256', `${kind} ${secret}`, 'base64url');
}

function credentialIdOf({ id }: Token): string {
  return id.slice(0, CREDENTIAL_ID_LENGTH);
}

function isCurrent({ expiresAt }: Token): boolean {
  return (expiresAt ?? Infinity) > Date.now();
}

/** Revocable secrets that each name a reader. One issued as one kind is worth nothing as another. */
@Injectable()
export class Tokens {
  private readonly byId: ReadCache<string, Token | undefined>;
  private readonly byReader: ReadCache<number, Token[]>;

  constructor(private readonly state: StateDatabase) {
    this.byId = new ReadCache(state, (id) =>
      state.prepared<Token>('SELECT * FROM tokens WHERE id = ?').get(id),
    );
    this.byReader = new ReadCache(state, (id) =>
      state.prepared<Token>('SELECT * FROM tokens WHERE readerId = ?').all(id),
    );
  }

  /** Returns the secret, which is not stored. A null lifetime lasts until it is revoked. */
  issue(kind: string, readerId: number, lifetimeSeconds: number | null, secret = randomToken()): string {
    const expiresAt = lifetimeSeconds === null ? null : Date.now() + lifetimeSeconds * 1000;
    this.state.transaction(() => {
      this.write(
        `DELETE FROM tokens WHERE id IN (
           SELECT id FROM tokens WHERE readerId = ? AND kind = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)`,
        [readerId, kind, MAX_TOKENS - 1],
      );
      this.write('REPLACE INTO tokens VALUES (?, ?, ?, ?)', [idOf(kind, secret), kind, readerId, expiresAt]);
    });
    return secret;
  }

  identify(kind: string, secret: string): Identity | null {
    const token = this.byId.get(idOf(kind, secret));
    return token && isCurrent(token)
      ? { readerId: token.readerId, credentialId: credentialIdOf(token) }
      : null;
  }

  has(readerId: number, kind: string): boolean {
    return this.byReader.get(readerId).some((token) => token.kind === kind && isCurrent(token));
  }

  /** Whether the token that proved this identity still works. */
  stillProves({ readerId, credentialId }: Identity): boolean {
    return this.byReader
      .get(readerId)
      .some((token) => credentialIdOf(token) === credentialId && isCurrent(token));
  }

  /** The reader's id, once: the token is revoked. */
  spend(kind: string, secret: string): number | null {
    const identity = this.identify(kind, secret);
    if (identity) this.revoke(kind, secret);
    return identity && identity.readerId;
  }

  revoke(kind: string, secret: string): void {
    this.write('DELETE FROM tokens WHERE id = ?', [idOf(kind, secret)]);
  }

  /** Of every kind, unless one is given. */
  revokeAll(readerId: number, kind?: string): void {
    this.write('DELETE FROM tokens WHERE readerId = ? AND kind = ifnull(?, kind)', [readerId, kind ?? null]);
  }

  private write(statement: string, values: unknown[]): void {
    for (const { id, readerId } of this.state.prepared<Token>(`${statement} RETURNING *`).all(...values)) {
      this.byId.drop(id);
      this.byReader.drop(readerId);
    }
  }
}
