import { Redis, type RedisOptions } from 'ioredis';
import type { Lane, Outcome } from './job';

export const RECONNECT_MS = 500;
export const HEARTBEAT_MS = 2000;
/** A job with no sign of life for this long has lost its consumer. */
export const SILENCE_MS = 10_000;

export interface RedisAddress {
  url: string;
  /** Jobs belong to one bot, so several can share a Redis. */
  botId: number;
}

/**
 * A consumer's word on a job: running, with a `beat` that keeps changing, or done, with its outcome.
 * It stands beside BullMQ's own record because it can be written again after Redis has lost everything.
 */
export interface Report {
  id: string;
  lane: Lane;
  beat: number;
  outcome?: Outcome;
}

export function keyPrefix({ botId }: RedisAddress): string {
  return `anaquel:${botId}`;
}

/** The hash of reports by job id, and the channel that announces outcomes. */
export function reportsKey(address: RedisAddress): string {
  return `${keyPrefix(address)}:reports`;
}

export function connectRedis({ url }: RedisAddress, options: Omit<RedisOptions, 'replyMapping'>): Redis {
  return new Redis(url, { retryStrategy: () => RECONNECT_MS, ...options }).on('error', ignore);
}

/** For errors that only repeat that Redis is away, which is reported once and mended by reconnecting. */
export function ignore(): void {
  return undefined;
}

/** A refused connection to a name with several addresses has a code and no message. */
export function redisFault(error: NodeJS.ErrnoException): string {
  return error.message || (error.code ?? error.name);
}
