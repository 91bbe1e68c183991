import { setMaxListeners } from 'node:events';
import { messageOf } from '@anaquel/platform';
import { type Job, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import pTimeout from 'p-timeout';
import type { Handler, Handlers } from '../job';
import {
  connectRedis,
  ignore,
  type JobEnd,
  LOCK_MS,
  RECONNECT_MS,
  type RedisAddress,
  redisNames,
  type JobState,
} from './redis';

const LAST_WORD_MS = 1000;
/** As many as can end while Redis is away: `UPLOAD_CONCURRENCY` at its highest. */
const ENDS_KEPT = 64;

/** Takes jobs from BullMQ, in the server or in a worker. */
export class BullConsumer {
  readonly redis: Redis;
  private readonly workers: Worker[];
  private readonly running = new Set<JobState>();
  private readonly closing = new AbortController();
  private ended: JobState[] = [];

  constructor(
    address: RedisAddress,
    handlers: Handlers,
    /** Hears at once, whether or not Redis is there. */
    private readonly onEnd: (job: JobState) => void = ignore,
  ) {
    setMaxListeners(0, this.closing.signal);
    this.redis = connectRedis(address);
    this.workers = [...handlers].map(([name, handler]) => {
      const worker = new Worker(name, (job: Job) => this.process(job, handler), {
        connection: this.redis,
        prefix: redisNames(address).prefix,
        autorun: handler.concurrency > 0,
        concurrency: handler.concurrency || 1,
        lockDuration: LOCK_MS,
        stalledInterval: LOCK_MS / 2,
        maxStalledCount: 0,
        skipVersionCheck: true,
        drainDelay: 30,
        runRetryDelay: RECONNECT_MS,
      }).on('error', ignore);
      // A server that leaves such jobs to workers must still notice when the last of them dies.
      if (handler.concurrency === 0) worker.startStalledCheckTimer().catch(ignore);
      return worker;
    });
  }

  jobs(): JobState[] {
    return [...this.running, ...this.ended];
  }

  /** Takes no more jobs, gives the running ones some time, and releases the rest. */
  async close(graceMs: number): Promise<void> {
    // BullMQ's own closing waits for Redis, however long it is away.
    const closed = Promise.allSettled(this.workers.map((worker) => worker.close()));
    if (this.running.size > 0) await pTimeout(closed, { milliseconds: graceMs || 1, message: false });
    this.closing.abort();
    await pTimeout(closed, { milliseconds: LAST_WORD_MS, message: false });
    this.redis.disconnect();
  }

  private async process({ name, id = '', data }: Job, { run }: Handler): Promise<JobEnd> {
    const { signal } = this.closing;
    const job: JobState = { name, id };
    this.running.add(job);
    job.end = await run(data as never, signal).then(
      (result) => ({ result }),
      (error: unknown) => ({ fault: signal.aborted ? null : messageOf(error) }),
    );
    this.running.delete(job);
    this.ended = [...this.ended, job].slice(-ENDS_KEPT);
    this.onEnd(job);
    return job.end;
  }
}
