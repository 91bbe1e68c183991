import type { Identity } from '@anaquel/platform';
import { type CustomDecorator, SetMetadata, type Type } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { TelegramUser } from '../people/telegram-user';

/** A revocable credential's identity, or an account: a Telegram user, or the console's owner by id. */
export type Proof = Identity | TelegramUser | number;

/** One way for a request to prove who sends it. What they may then do is the policy's decision. */
export interface Credential {
  /** The `WWW-Authenticate` header that asks a client for it. */
  readonly challenge?: string;
  /** Null if it is no longer good, and undefined if the request has none. */
  identify(request: FastifyRequest): Proof | null | undefined;
}

export const ACCEPTED_CREDENTIALS = 'anaquel:credentials';

/** Lets a controller or a route take further credentials. Each is a provider of any module. */
export function Accepts(...credentials: Type<Credential>[]): CustomDecorator {
  return SetMetadata(ACCEPTED_CREDENTIALS, credentials);
}

/** What follows the scheme in the `Authorization` header. Give the scheme in lower case. */
export function authorization(request: FastifyRequest, scheme: string): string | undefined {
  const header = request.headers.authorization;
  if (header?.[scheme.length] !== ' ' || header.slice(0, scheme.length).toLowerCase() !== scheme) return;
  return header.slice(scheme.length + 1).trimStart();
}
