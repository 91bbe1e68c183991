import { hash } from 'node:crypto';
import { randomToken, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { CachedTable } from '../store/cached-table';
import { type Token, TokenEntity } from '../store/entities';

/** Of one kind, for one reader. A further one ends the oldest. */
const MAX_TOKENS = 20;

function idOf(kind: string, secret: string): string {
  return hash('sha256', `${kind} ${secret}`, 'base64url');
}

/** Revocable secrets that each name a reader. One issued as one kind is worth nothing as another. */
@Injectable()
export class Tokens {
  private readonly table: CachedTable<Token>;

  constructor(private readonly state: StateDatabase) {
    this.table = new CachedTable(state, TokenEntity);
  }

  /** Returns the secret, which is not stored. A null lifetime lasts until it is revoked. */
  issue(kind: string, readerId: number, lifetimeSeconds: number | null, secret = randomToken()): string {
    const expiresAt = lifetimeSeconds === null ? null : Date.now() + lifetimeSeconds * 1000;
    this.state.transaction(() => {
      const newestFirst = this.table.where('readerId = ? AND kind = ? ORDER BY rowid DESC', readerId, kind);
      for (const { id } of newestFirst.slice(MAX_TOKENS - 1)) this.table.delete(id);
      this.table.put({ id: idOf(kind, secret), kind, readerId, expiresAt });
    });
    return secret;
  }

  readerOf(kind: string, secret: string): number | null {
    const token = this.table.get(idOf(kind, secret));
    return token && (token.expiresAt ?? Infinity) > Date.now() ? token.readerId : null;
  }

  /** Like `readerOf`, but it works once. */
  spend(kind: string, secret: string): number | null {
    const readerId = this.readerOf(kind, secret);
    if (readerId !== null) this.revoke(kind, secret);
    return readerId;
  }

  revoke(kind: string, secret: string): void {
    this.table.delete(idOf(kind, secret));
  }

  /** Of every kind, unless one is given. */
  revokeAll(readerId: number, kind?: string): void {
    this.state.transaction(() => {
      const tokens = this.table.where('readerId = ? AND kind = ifnull(?, kind)', readerId, kind ?? null);
      for (const { id } of tokens) this.table.delete(id);
    });
  }
}
