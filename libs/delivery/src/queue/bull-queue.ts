import { setTimeout as sleep } from 'node:timers/promises';
import type { QueueStatus } from '@anaquel/contracts';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { BullConsumer } from './bull-consumer';
import type { Job, Lane, Outcome, RunJob } from './job';
import { type JobQueue, LIGHT_CONCURRENCY, type QueueListener } from './job-queue';
import {
  connectRedis,
  ignore,
  keyPrefix,
  RECONNECT_MS,
  type RedisAddress,
  redisFault,
  type Report,
  reportsKey,
  SILENCE_MS,
} from './redis-reports';

const LOOK_MS = 1000;
const COMMAND_TIMEOUT_MS = 5000;
const SERVER = 'server';

interface Flight {
  lane: Lane;
  /** Undefined until a consumer has taken the job. */
  beat?: number;
  aliveAt: number;
}

/** Hands jobs to BullMQ, and follows each by its consumer's reports until it has an outcome. */
export class BullQueue implements JobQueue {
  private readonly redis: Redis;
  private readonly subscriber: Redis;
  private readonly flights = new Map<string, Flight>();
  private queues: Record<Lane, Queue> | undefined;
  private consumer: BullConsumer | undefined;
  private remoteWorkers: QueueStatus['workers'] = [];
  private reachable = false;
  private looking: Promise<void> | undefined;
  private lookedAt = -Infinity;
  private timer: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(
    private readonly address: RedisAddress,
    private readonly uploads: number,
    private readonly run: RunJob,
    private readonly listener: QueueListener,
  ) {
    // A command fails rather than waits: an `add` repeated after a reconnection could run a job twice.
    this.redis = connectRedis(address, {
      maxRetriesPerRequest: 0,
      enableOfflineQueue: false,
      commandTimeout: COMMAND_TIMEOUT_MS,
      socketTimeout: 2 * COMMAND_TIMEOUT_MS,
    })
      .on('ready', () => void this.look())
      .on('close', () => (this.reachable = false))
      .on('error', (error: Error) => this.lose(error));
    this.subscriber = connectRedis(address, { maxRetriesPerRequest: null });
    this.subscriber.on('message', (_: string, text: string) => this.hear(JSON.parse(text) as Report));
    this.subscriber.subscribe(reportsKey(address)).catch(ignore);
  }

  capacity(lane: Lane): number {
    if (!this.reachable) return 0;
    if (lane === 'light') return LIGHT_CONCURRENCY;
    return this.remoteWorkers.reduce((sum, worker) => sum + worker.concurrency, this.uploads);
  }

  add(job: Job): void {
    this.flights.set(job.id, { lane: job.lane, aliveAt: performance.now() });
    const options = { jobId: job.id, attempts: 1, removeOnComplete: true, removeOnFail: true };
    // A job that did not get through stays silent, and is released like any other.
    this.queues?.[job.lane].add(job.task.kind, job, options).catch(ignore);
  }

  setBusy(busy: boolean): void {
    if (busy === (this.timer !== undefined) || this.closed) return;
    clearInterval(this.timer);
    this.timer = busy ? setInterval(() => void this.look(), LOOK_MS) : undefined;
    if (busy && performance.now() - this.lookedAt > LOOK_MS) setImmediate(() => void this.look());
  }

  async workers(): Promise<QueueStatus['workers']> {
    await Promise.race([this.look(), sleep(LOOK_MS, null, { ref: false })]);
    const own = this.uploads > 0 ? [{ name: SERVER, concurrency: this.uploads }] : [];
    return this.reachable ? [...own, ...this.remoteWorkers] : [];
  }

  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.timer);
    // Not awaited, in case Redis hangs: the consumer's closing leaves it time enough.
    this.dropWaiting().catch(ignore);
    await this.consumer?.close(0);
    this.redis.disconnect();
    this.subscriber.disconnect();
  }

  private lose(error: Error): void {
    this.reachable = false;
    if (!this.closed) this.listener.changed(redisFault(error));
  }

  private look(): Promise<void> {
    if (this.closed || this.redis.status !== 'ready') return Promise.resolve();
    this.lookedAt = performance.now();
    return (this.looking ??= this.survey()
      .catch((error: Error) => this.lose(error))
      .finally(() => (this.looking = undefined)));
  }

  private async survey(): Promise<void> {
    const queues = (this.queues ??= { light: this.openQueue('light'), upload: this.openQueue('upload') });
    if (!this.consumer) {
      // Whatever an earlier run left waiting is planned afresh from the ledger.
      await this.dropWaiting();
      // Redis may have restarted too: workers get time to say what they are still doing.
      if (this.timer) await sleep(3 * RECONNECT_MS);
    }
    const [reports, clients] = await Promise.all([
      this.redis.hvals(reportsKey(this.address)),
      queues.upload.getWorkers(),
    ]);
    if (this.closed) return;
    // Silence while Redis was away says nothing about a consumer.
    if (!this.reachable) for (const flight of this.flights.values()) flight.aliveAt = performance.now();
    for (const text of reports) this.hear(JSON.parse(text) as Report);

    this.remoteWorkers = clients.flatMap(({ rawname = '' }) => {
      const [, name, concurrency] = /:w:(.+)\/(\d+)$/.exec(rawname) ?? [];
      return name && name !== SERVER ? [{ name, concurrency: Number(concurrency) }] : [];
    });
    this.consumer ??= new BullConsumer({
      address: this.address,
      name: SERVER,
      concurrency: { light: LIGHT_CONCURRENCY, upload: this.uploads },
      run: this.run,
      onDone: (report) => this.hear(report),
    });
    this.reachable = true;
    this.listener.changed(null);
    await this.reclaimSilent(queues);
  }

  private hear({ id, lane, beat, outcome }: Report): void {
    if (this.closed) return;
    if (!this.flights.has(id) && !this.listener.adopt(id, lane)) return this.forget(id);
    if (outcome) return this.finish(id, outcome);
    if (this.flights.get(id)?.beat !== beat) this.flights.set(id, { lane, beat, aliveAt: performance.now() });
  }

  private async reclaimSilent(queues: Record<Lane, Queue>): Promise<void> {
    for (const [id, flight] of this.flights) {
      if (performance.now() - flight.aliveAt < SILENCE_MS) continue;
      // BullMQ refuses to remove a job whose consumer still holds its lock.
      if ((await queues[flight.lane].remove(id)) !== 1) continue;
      const lastWord = await this.redis.hget(reportsKey(this.address), id);
      if (lastWord) this.hear(JSON.parse(lastWord) as Report);
      if (this.closed || this.flights.get(id) !== flight) continue;
      const detail = 'The process that was sending it stopped answering';
      this.finish(id, flight.beat === undefined ? { kind: 'released' } : { kind: 'interrupted', detail });
    }
  }

  private finish(id: string, outcome: Outcome): void {
    this.flights.delete(id);
    this.listener.finished(id, outcome);
    this.forget(id);
  }

  private forget(id: string): void {
    this.redis.hdel(reportsKey(this.address), id).catch(ignore);
  }

  private async dropWaiting(): Promise<void> {
    await Promise.all(Object.values(this.queues ?? {}).map((queue) => queue.drain()));
  }

  private openQueue(lane: Lane): Queue {
    return new Queue(lane, {
      connection: this.redis,
      prefix: keyPrefix(this.address),
      skipVersionCheck: true,
      streams: { events: { maxLen: 100 } },
    }).on('error', ignore);
  }
}
