import { ACCESS_LEVEL, type AccessLevel, type Caller, Problem } from '@anaquel/platform';
import { type CanActivate, type ExecutionContext, Injectable, type Type } from '@nestjs/common';
import { ModuleRef, Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { AccessPolicy } from '../policy/access-policy';
import { Tokens } from '../sign-in/tokens';
import { BearerCredential } from './bearer-credential';
import { ACCEPTED_CREDENTIALS, type Credential, type Proof } from './credential';
import { InitDataCredential } from './init-data-credential';
import { SignedUrlCredential } from './signed-url-credential';

interface RouteRule {
  level: AccessLevel;
  credentials: Credential[];
}

function unauthorized(credentials: Credential[], hasExpired: boolean): Problem {
  const headers = { 'www-authenticate': credentials.find(({ challenge }) => challenge)?.challenge ?? '' };
  return hasExpired
    ? new Problem(
        401,
        'sign-in-expired',
        'This token or link is wrong or has expired. Sign in again.',
        headers,
      )
    : new Problem(401, 'sign-in-required', 'Sign in first: this route needs a credential.', headers);
}

function proofOf(request: FastifyRequest, credentials: Credential[]): Proof {
  let hasExpired = false;
  for (const credential of credentials) {
    const proof = credential.identify(request);
    if (proof === null) hasExpired = true;
    else if (proof !== undefined) return proof;
  }
  throw unauthorized(credentials, hasExpired);
}

/** Guards every HTTP route, and leaves the caller on the request for `@CurrentCaller()`. */
@Injectable()
export class AccessGuard implements CanActivate {
  private readonly rules = new WeakMap<object, RouteRule>();

  constructor(
    private readonly policy: AccessPolicy,
    private readonly tokens: Tokens,
    private readonly reflector: Reflector,
    private readonly modules: ModuleRef,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    // Nest applies global guards to the bot's handlers too, and those have their own.
    if (context.getType() !== 'http') return true;
    const { level, credentials } = this.rules.get(context.getHandler()) ?? this.readRule(context);
    if (level === 'open') return true;

    const request = context.getArgByIndex<FastifyRequest & { caller: Caller }>(0);
    const proof = proofOf(request, credentials);
    const isIdentity = typeof proof === 'object' && 'credentialId' in proof;
    const { caller, refusal } = await this.policy.admit(isIdentity ? proof.readerId : proof);
    if (refusal === 'blocked') throw new Problem(403, 'blocked', 'An admin has blocked this account.');
    if (!caller) throw new Problem(403, 'no-access', 'This library is private. Ask its bot for access.');
    if (isIdentity && proof.credentialId !== caller.credentialId) {
      if (!this.tokens.stillProves(proof)) throw unauthorized(credentials, true);
      caller.credentialId = proof.credentialId;
    }
    if (level === 'admin' && caller.role !== 'admin') {
      throw new Problem(403, 'admins-only', 'Only admins can do this.');
    }
    const pageLanguage = request.headers['accept-language']?.split(/[,;]/)[0];
    if (pageLanguage && request.url.startsWith('/api/')) {
      caller.locale = this.policy.localeOf(caller.readerId, pageLanguage);
    }
    request.caller = caller;
    return true;
  }

  private readRule(context: ExecutionContext): RouteRule {
    const read = <Value>(key: string): Value | undefined =>
      this.reflector.getAllAndOverride<Value>(key, [context.getHandler(), context.getClass()]);
    const level = read<AccessLevel>(ACCESS_LEVEL) ?? 'admin';
    const credentials = [
      ...(read<Type<Credential>[]>(ACCEPTED_CREDENTIALS) ?? []),
      ...(level === 'signed' ? [SignedUrlCredential] : []),
      BearerCredential,
      InitDataCredential,
    ].map((type: Type<Credential>) => this.modules.get(type, { strict: false }));
    const rule = { level, credentials };
    this.rules.set(context.getHandler(), rule);
    return rule;
  }
}
