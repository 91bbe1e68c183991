import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import pTimeout from 'p-timeout';
import { type Driver, type Handlers, JobLost, type Runner, SERVER } from '../job';
import type { Jobs } from '../jobs';
import { BullConsumer } from './bull-consumer';
import {
  connectRedis,
  ignore,
  type JobEnd,
  type JobState,
  LOCK_MS,
  RECONNECT_MS,
  type RedisAddress,
  redisFault,
  redisNames,
  type RollCallAnswer,
  subscribe,
} from './redis';

const SURVEY_MS = 1000;
const COMMAND_TIMEOUT_MS = 5000;
const STALLED: JobEnd = { fault: 'The process that was running it stopped answering' };

interface AwaitedJob extends JobState {
  wasTaken: boolean;
  /** When it was added, or last known to be running. */
  seenAt: number;
  settle: (end: JobEnd) => void;
}

/** Hands jobs to BullMQ and follows each to its end. It polls only while it awaits one. */
export class BullDriver implements Driver {
  private readonly redis: Redis;
  private readonly subscriber: Redis;
  private readonly awaited = new Map<string, AwaitedJob>();
  private readonly workers = new Map<string, RollCallAnswer>();
  private readonly queues = new Map<string, Queue>();
  private events: QueueEvents[] = [];
  private consumer: BullConsumer | undefined;
  private onAnswer: ((worker: string) => void) | undefined;
  private surveying: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;
  private state: 'starting' | 'reachable' | 'away' | 'closed' = 'starting';

  constructor(
    private readonly address: RedisAddress,
    private readonly handlers: Handlers,
    private readonly listener: Pick<Jobs, 'emit'>,
  ) {
    const survey = (): void => void this.survey();
    // A command fails rather than waits: an `add` repeated after a reconnection could run a job twice.
    this.redis = connectRedis(address, {
      maxRetriesPerRequest: 0,
      enableOfflineQueue: false,
      commandTimeout: COMMAND_TIMEOUT_MS,
      socketTimeout: 2 * COMMAND_TIMEOUT_MS,
    })
      .on('ready', survey)
      .on('close', () => this.state === 'reachable' && (this.state = 'away'))
      .on('error', (error: Error) => this.lose(error));
    this.subscriber = subscribe(address, redisNames(address).answers, survey, (text) => {
      const answer = JSON.parse(text) as RollCallAnswer;
      this.workers.set(answer.worker, answer);
      this.onAnswer?.(answer.worker);
      if (this.state === 'reachable') listener.emit('changed', null);
    });
  }

  run(name: string, id: string, data: unknown): Promise<unknown> {
    // A job that does not get through is never seen, and so is released.
    this.queues.get(name)?.add(name, data, { jobId: id }).catch(ignore);
    return this.follow({ name, id });
  }

  runners(name: string): Runner[] {
    if (this.state !== 'reachable') return [];
    return [
      { name: SERVER, concurrency: this.handlers.get(name)?.concurrency ?? 0 },
      ...[...this.workers].map(([worker, { concurrency }]) => ({
        name: worker,
        concurrency: concurrency[name] ?? 0,
      })),
    ];
  }

  async refresh(): Promise<void> {
    await pTimeout(this.survey(), { milliseconds: 2 * SURVEY_MS, message: false });
  }

  async close(): Promise<void> {
    this.state = 'closed';
    clearTimeout(this.timer);
    // Not awaited, in case Redis hangs: the consumer's closing leaves them time enough.
    for (const queue of this.queues.values()) queue.drain().catch(ignore);
    for (const events of this.events) events.close().catch(ignore);
    await this.consumer?.close(0);
    this.redis.disconnect();
    this.subscriber.disconnect();
  }

  private follow({ name, id }: JobState): Promise<unknown> {
    this.surveySoon();
    return new Promise((resolve, reject) => {
      const settle = (end: JobEnd): void =>
        'result' in end ? resolve(end.result) : reject(new JobLost(end.fault));
      this.awaited.set(`${name}/${id}`, { name, id, wasTaken: false, seenAt: performance.now(), settle });
    });
  }

  private see({ name, id, end }: JobState): void {
    const job = this.awaited.get(`${name}/${id}`);
    if (!job || this.state === 'closed') return;
    Object.assign(job, { wasTaken: true, seenAt: performance.now() });
    if (!end) return;
    this.awaited.delete(`${name}/${id}`);
    job.settle(end);
  }

  /** An ended job stays in Redis until its owner has heard of it, which may be after a restart. */
  private collect(job: JobState): void {
    this.see(job);
    setImmediate(
      () => this.state !== 'closed' && void this.queues.get(job.name)?.remove(job.id).catch(ignore),
    );
  }

  private lose(error: Error): void {
    if (this.state === 'closed') return;
    this.state = 'away';
    this.listener.emit('changed', redisFault(error));
  }

  private surveySoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      void this.survey();
    }, SURVEY_MS).unref();
  }

  private survey(): Promise<void> {
    const isConnected = this.redis.status === 'ready' && this.subscriber.status === 'ready';
    if (this.state === 'closed' || !isConnected) return Promise.resolve();
    return (this.surveying ??= this.reconcile()
      .catch((error: Error) => this.lose(error))
      .finally(() => {
        this.surveying = undefined;
        if (this.awaited.size > 0 || this.state === 'away') this.surveySoon();
      }));
  }

  private async reconcile(): Promise<void> {
    if (!this.consumer) await this.openQueues();
    const [stored] = await Promise.all([this.storedJobs(), this.callRoll()]);
    if (this.state === 'closed') return;
    const told = [...this.workers.values()].flatMap(({ jobs }) => jobs).concat(this.consumer?.jobs() ?? []);
    if (!this.consumer) this.begin([...told, ...stored]);
    // Silence while Redis was away says nothing about a job.
    if (this.state === 'away') for (const job of this.awaited.values()) job.seenAt = performance.now();

    for (const job of told) this.see(job);
    for (const job of stored) {
      // A lock also lapses while Redis is away, so a worker's own word counts for more.
      if (job.end === STALLED && told.some(({ id, end }) => id === job.id && !end)) continue;
      if (job.end) this.collect(job);
      else this.see(job);
    }
    this.state = 'reachable';
    this.listener.emit('changed', null);

    // What nobody has taken, or Redis has lost. BullMQ refuses to remove a job that is locked.
    for (const job of this.awaited.values()) {
      if (performance.now() - job.seenAt < LOCK_MS) continue;
      const wasRemoved = (await this.queues.get(job.name)?.remove(job.id)) === 1;
      if (wasRemoved) this.see({ ...job, end: job.wasTaken ? STALLED : { fault: null } });
    }
  }

  private async openQueues(): Promise<void> {
    const options = {
      connection: this.redis,
      prefix: redisNames(this.address).prefix,
      skipVersionCheck: true,
    };
    for (const name of this.handlers.keys()) {
      const queue =
        this.queues.get(name) ??
        new Queue(name, { ...options, streams: { events: { maxLen: 100 } } }).on('error', ignore);
      this.queues.set(name, queue);
      // Whatever an earlier run left waiting is for its owner to plan afresh.
      await queue.drain();
    }
    // Redis has only just come: workers get time to find it, and say what they are still doing.
    if (this.state === 'away') await sleep(3 * RECONNECT_MS);
  }

  private begin(leftOver: JobState[]): void {
    for (const job of new Map(leftOver.map((job) => [`${job.name}/${job.id}`, job])).values()) {
      const result = this.follow(job);
      result.catch(ignore);
      this.listener.emit('resumed', job.name, job.id, result);
    }
    this.consumer = new BullConsumer(this.address, this.handlers, (job) => this.see(job));
    const options = { connection: this.consumer.redis, prefix: redisNames(this.address).prefix };
    this.events = [...this.handlers.keys()].map((name) =>
      new QueueEvents<JobEnd>(name, { ...options, skipVersionCheck: true, blockingTimeout: 60_000 })
        .on('completed', ({ jobId: id, returnvalue }) => {
          this.collect({ name, id, end: returnvalue });
        })
        .on('error', ignore),
    );
  }

  private async storedJobs(): Promise<JobState[]> {
    const lists = [...this.queues.values()].map((queue) => queue.getJobs(['active', 'completed', 'failed']));
    return (await Promise.all(lists))
      .flat()
      .filter(Boolean)
      .map(({ name, id = '', returnvalue, failedReason }: Job<unknown, JobEnd | null>) => ({
        name,
        id,
        end: returnvalue ?? (failedReason ? STALLED : undefined),
      }));
  }

  /** Waits until every worker that heard the call has answered, and forgets the others. */
  private async callRoll(): Promise<void> {
    const present = new Set<string>();
    let called = Infinity;
    const allAnswered = new Promise<void>((resolve) => {
      this.onAnswer = (worker) => present.add(worker).size >= called && resolve();
    });
    called = await this.redis.publish(redisNames(this.address).calls, '');
    if (present.size < called) await pTimeout(allAnswered, { milliseconds: SURVEY_MS, message: false });
    for (const worker of this.workers.keys()) if (!present.has(worker)) this.workers.delete(worker);
  }
}
