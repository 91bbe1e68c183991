import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { LRUCache } from 'lru-cache';
import type { Job, Lane, RunJob } from './job';
import {
  connectRedis,
  HEARTBEAT_MS,
  ignore,
  keyPrefix,
  RECONNECT_MS,
  type RedisAddress,
  type Report,
  reportsKey,
  SILENCE_MS,
} from './redis-reports';

const LAST_WORD_MS = 500;

interface ConsumerOptions {
  address: RedisAddress;
  /** Without spaces or slashes. */
  name: string;
  concurrency: Partial<Record<Lane, number>>;
  run: RunJob;
  /** Hears each outcome at once, whether or not Redis is there. */
  onDone?: (report: Report) => void;
}

/** Takes jobs from BullMQ and reports on them, in the server or in a worker. */
export class BullConsumer {
  readonly redis: Redis;
  private readonly workers: Worker[];
  private readonly running = new Map<Report, Promise<unknown>>();
  /** Told again after each reconnection, as Redis may have come back empty before the server heard. */
  private readonly done = new LRUCache<string, Report>({ max: 100 });
  private readonly closing = new AbortController();
  private heartbeat: NodeJS.Timeout | undefined;

  constructor(private readonly options: ConsumerOptions) {
    setMaxListeners(0, this.closing.signal);
    this.redis = connectRedis(options.address, { maxRetriesPerRequest: null });
    this.redis.on('ready', () => {
      for (const report of [...this.running.keys(), ...this.done.values()]) void this.write(report);
    });
    this.workers = Object.entries(options.concurrency)
      .filter(([, concurrency]) => concurrency > 0)
      .map(([lane, concurrency]) =>
        new Worker<Job>(lane, ({ data }) => this.process(data), {
          connection: this.redis,
          prefix: keyPrefix(options.address),
          // The server learns each worker's capacity from its connection's name.
          name: `${options.name}/${concurrency}`,
          concurrency,
          lockDuration: SILENCE_MS,
          // The server notices dead consumers, and only while there is work.
          skipStalledCheck: true,
          skipVersionCheck: true,
          drainDelay: 30,
          runRetryDelay: RECONNECT_MS,
        }).on('error', ignore),
      );
  }

  /** Takes no more jobs, gives the running ones some time, and releases the rest. */
  async close(graceMs: number): Promise<void> {
    // Not awaited: BullMQ's own closing waits for Redis, however long it is away.
    for (const worker of this.workers) worker.close().catch(ignore);
    const settled = (limitMs: number, work: Iterable<unknown>): Promise<unknown> =>
      Promise.race([Promise.all(work), sleep(limitMs, null, { ref: false })]);
    await settled(graceMs, this.running.values());
    this.closing.abort();
    await settled(LAST_WORD_MS, this.running.values());
    await settled(
      LAST_WORD_MS,
      this.workers.map((worker) => worker.close().catch(ignore)),
    );
    clearInterval(this.heartbeat);
    this.redis.disconnect();
  }

  private async process(job: Job): Promise<void> {
    const report: Report = { id: job.id, lane: job.lane, beat: 0 };
    void this.write(report);
    const work = this.options.run(job, this.closing.signal).then((outcome) => {
      report.outcome = outcome;
      this.done.set(job.id, report);
      const written = this.write(report);
      this.options.onDone?.(report);
      return written;
    });
    this.running.set(report, work);
    this.heartbeat ??= setInterval(() => this.beat(), HEARTBEAT_MS);
    await work;
    this.running.delete(report);
  }

  private beat(): void {
    if (this.running.size === 0) {
      clearInterval(this.heartbeat);
      this.heartbeat = undefined;
    }
    if (this.redis.status !== 'ready') return;
    for (const report of this.running.keys()) {
      report.beat++;
      void this.write(report);
    }
  }

  private async write(report: Report): Promise<void> {
    const key = reportsKey(this.options.address);
    const text = JSON.stringify(report);
    const commands = this.redis.pipeline().hset(key, report.id, text);
    if (report.outcome) commands.publish(key, text);
    await commands.exec().catch(ignore);
  }
}
