import { Problem, RateLimiter, sameSecret, type Settings } from '@anaquel/platform';
import type { FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';

/** Per address. A whole school can sit behind one. */
const GUESSES_A_MINUTE = 120;
const FAILURES_A_MINUTE = 300;
/** Every token that Anaquel generates is longer. */
const SHORT_TOKEN = /^bearer +(.{1,31})$/i;

/** One machine can use any address of its /64. */
function networkOf(ip: string): string {
  if (!ip.includes(':') || ip.includes('.')) return ip;
  const [head = [], tail = []] = ip.split('::').map((part) => part.split(':').filter(Boolean));
  return [...head, ...Array<string>(Math.max(0, 8 - head.length - tail.length)).fill('0'), ...tail]
    .slice(0, 4)
    .join(':');
}

function refusalBy(limiter: RateLimiter<string>, { ip }: FastifyRequest): Problem | undefined {
  const network = networkOf(ip);
  if (limiter.allows(network)) return undefined;
  const detail = 'Too many attempts to sign in from this address. Try again in a minute.';
  return new Problem(429, 'too-many-requests', detail, {
    'retry-after': String(limiter.secondsToWait(network) || 1),
  });
}

/** Limits those who are not signed in, and never a valid credential, whoever shares its address. */
export class SignInLimits {
  private readonly guesses = new RateLimiter<string>(GUESSES_A_MINUTE, GUESSES_A_MINUTE / 60);
  private readonly failures = new RateLimiter<string>(FAILURES_A_MINUTE, FAILURES_A_MINUTE / 60);
  private readonly ownersAddresses = new LRUCache<string, true>({ max: 100 });

  constructor(private readonly settings: Settings) {}

  /** What could be guessed (a code in a form, a short ADMIN_TOKEN) is refused before it is looked at. */
  refuseGuess(request: FastifyRequest): Problem | undefined {
    const token = SHORT_TOKEN.exec(request.headers.authorization ?? '')?.[1];
    const isForm =
      request.method === 'POST' && /^\/(api\/sessions$|ink)/.test(request.routeOptions.url ?? '');
    if (!isForm && (!token || this.ownersAddresses.has(request.ip))) return undefined;
    const refusal = refusalBy(this.guesses, request);
    if (!refusal && token && sameSecret(token, this.settings.ADMIN_TOKEN ?? '')) {
      this.ownersAddresses.set(request.ip, true);
    }
    return refusal;
  }

  /** Turns the 401s of an address that keeps failing into 429s. */
  answerFor(request: FastifyRequest, problem: Problem): Problem {
    // Reading apps send their password only after a challenge, and some do so on every request.
    const isChallenge =
      !request.headers.authorization && problem.headers['www-authenticate']?.startsWith('Basic');
    return (problem.status === 401 && !isChallenge && refusalBy(this.failures, request)) || problem;
  }
}
