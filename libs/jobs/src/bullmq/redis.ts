import { Redis, type RedisOptions } from 'ioredis';

export const RECONNECT_MS = 500;
/** How long a job's lock outlasts the process that held it. */
export const LOCK_MS = 8000;

export interface RedisAddress {
  url: string;
  /** Jobs belong to one bot, so several can share a Redis. */
  botId: number;
}

/** What every job returns to BullMQ, so that only a stalled job fails. `fault` is that of `JobLost`. */
export type JobEnd = { result: unknown } | { fault: string | null };

export interface JobState {
  name: string;
  id: string;
  /** Absent while it runs. */
  end?: JobEnd;
}

/**
 * A worker's answer to the server's roll call. BullMQ does the rest, with its locks, its check for stalled jobs
 * and its results. But it keeps no worker's concurrency, and all that it knows is in Redis: when Redis comes
 * back empty, only the worker can say that a job is still running, or has ended, and must not run again.
 */
export interface RollCallAnswer {
  worker: string;
  /** By job name. */
  concurrency: Record<string, number>;
  /** Those running, and the last to end. */
  jobs: JobState[];
}

export function redisNames({ botId }: RedisAddress): Record<'prefix' | 'calls' | 'answers', string> {
  const prefix = `anaquel:${botId}`;
  return { prefix, calls: `${prefix}:roll-call`, answers: `${prefix}:present` };
}

/** By default its commands wait for Redis, however long it is away. */
export function connectRedis({ url }: RedisAddress, options?: Omit<RedisOptions, 'replyMapping'>): Redis {
  const defaults = { retryStrategy: () => RECONNECT_MS, maxRetriesPerRequest: null };
  return new Redis(url, { ...defaults, ...options }).on('error', ignore);
}

/** Calls `onSubscribed` after each reconnection too. */
export function subscribe(
  address: RedisAddress,
  channel: string,
  onSubscribed: () => void,
  onMessage: (text: string) => void,
): Redis {
  const redis = connectRedis(address);
  redis.on('ready', () => void redis.subscribe(channel).then(onSubscribed, ignore));
  return redis.on('message', (_: string, text: string) => onMessage(text));
}

/** For errors that only repeat that Redis is away, which is reported once and mended by reconnecting. */
export function ignore(): void {
  return undefined;
}

/** A refused connection to a name with several addresses has a code and no message. */
export function redisFault(error: NodeJS.ErrnoException): string {
  return error.message || (error.code ?? error.name);
}
