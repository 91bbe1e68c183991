import { Problem, ProblemFilter, sameSecret, type Settings } from '@anaquel/platform';
import rateLimit from '@fastify/rate-limit';
import type { ArgumentsHost, ExceptionFilter } from '@nestjs/common';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';

/** Per address. A whole school can sit behind one. */
const GUESSES_A_MINUTE = 120;
const FAILURES_A_MINUTE = 300;
/** Every token that Anaquel generates is longer. */
const GUESSABLE_TOKEN = /^bearer +(.{1,31})$/i;

type Limit = (request: FastifyRequest) => Promise<Problem | undefined>;

function perMinute(fastify: FastifyInstance, max: number): Limit {
  const count = fastify.createRateLimit({ max, timeWindow: 60_000 });
  return async (request) => {
    const result = await count(request);
    if (result.isAllowed || !result.isExceeded) return undefined;
    const detail = 'Too many attempts to sign in from this address. Try again in a minute.';
    return new Problem(429, 'too-many-requests', detail, { 'retry-after': String(result.ttlInSeconds) });
  };
}

/** Turns the 401s of an address that keeps failing into 429s. */
class LimitingFilter implements ExceptionFilter {
  private readonly problems = new ProblemFilter();

  constructor(private readonly failures: Limit) {}

  catch(error: unknown, host: ArgumentsHost): void {
    if (!(error instanceof Problem && error.status === 401)) return this.problems.catch(error, host);
    const request = host.switchToHttp().getRequest<FastifyRequest>();
    // Reading apps send their password only after a challenge, and some do so on every request.
    const isChallenge =
      !request.headers.authorization && error.headers['www-authenticate']?.startsWith('Basic');
    if (isChallenge) return this.problems.catch(error, host);
    void this.failures(request).then((refusal) => this.problems.catch(refusal ?? error, host));
  }
}

/**
 * Limits those who are not signed in, and never a valid credential, whoever shares its address.
 * What could be guessed (a code in a form, a short ADMIN_TOKEN) is refused before it is looked at.
 * Returns the filter that answers errors.
 */
export async function limitStrangers(fastify: FastifyInstance, settings: Settings): Promise<ExceptionFilter> {
  await fastify.register(rateLimit, { global: false });
  const guesses = perMinute(fastify, GUESSES_A_MINUTE);
  const ownersAddresses = new LRUCache<string, true>({ max: 100 });

  fastify.addHook('onRequest', (request, _, done) => {
    const { authorization } = request.headers;
    const token = GUESSABLE_TOKEN.exec(authorization ?? '')?.[1];
    const isForm =
      request.method === 'POST' && /^\/(api\/sessions$|ink)/.test(request.routeOptions.url ?? '');
    if (!isForm && (!token || ownersAddresses.has(request.ip))) return done();
    void guesses(request).then((refusal) => {
      if (!refusal && token && sameSecret(token, settings.ADMIN_TOKEN ?? ''))
        ownersAddresses.set(request.ip, true);
      done(refusal as never);
    });
  });
  return new LimitingFilter(perMinute(fastify, FAILURES_A_MINUTE));
}
