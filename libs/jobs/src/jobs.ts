import { EventEmitter } from 'node:events';
import type { RedisAddress } from './bullmq/redis';
import { EmbeddedDriver } from './embedded-driver';
import type { Driver, Handler, JobType, Runner } from './job';

type AnyJobType = Pick<JobType<never, unknown>, 'name' | 'options'>;

/** Runs every feature's jobs: through BullMQ when there is a Redis, and otherwise in this process. */
export class Jobs extends EventEmitter<{
  /** Capacity may have changed. `fault` says why Redis is out of reach, if it is. */
  changed: [fault: string | null];
  /** A job from before a restart is running or done. All are told of before there is any capacity. */
  resumed: [name: string, id: string, result: Promise<unknown>];
}> {
  private readonly handlers = new Map<string, Handler>();
  private readonly localHandlers = new Map<string, Handler>();
  private readonly local = new EmbeddedDriver(this.localHandlers);
  private readonly running = new Map<string, Promise<unknown>>();
  private driver: Driver | undefined;

  /** Before `start`. With a `concurrency` of 0, such jobs are left to workers. */
  handle<Data, Result>(
    { name, options }: JobType<Data, Result>,
    concurrency: number,
    run: (data: Data, signal: AbortSignal) => Promise<Result>,
  ): void {
    const handlers = options.local ? this.localHandlers : this.handlers;
    if (handlers.has(name)) throw new Error(`The job ${name} has two handlers`);
    handlers.set(name, { concurrency, run });
  }

  /** BullMQ is loaded only when it is used. */
  async start(redis: RedisAddress | null): Promise<void> {
    if (redis) {
      const { BullDriver } = await import('./bullmq/bull-driver');
      this.driver = new BullDriver(redis, this.handlers, this);
    } else {
      this.driver = new EmbeddedDriver(this.handlers);
      this.emit('changed', null);
    }
  }

  /** In place of `start`: takes a server's jobs. Resolves with the function that stops taking them. */
  async startWorker(redis: RedisAddress, name: string): Promise<(graceMs: number) => Promise<void>> {
    const { startBullWorker } = await import('./bullmq/bull-worker');
    return startBullWorker(redis, name, this.handlers);
  }

  /** Whoever names a job that is under way shares its result. Rejects with `JobLost` if its process goes. */
  run<Data, Result>(type: JobType<Data, Result>, id: string, data: Data): Promise<Result> {
    const key = `${type.name}/${id}`;
    const driver = this.driverOf(type);
    if (!driver) return Promise.reject(new Error('Jobs have not started'));
    const result =
      this.running.get(key) ?? driver.run(type.name, id, data).finally(() => this.running.delete(key));
    this.running.set(key, result);
    return result as Promise<Result>;
  }

  /** How many such jobs can run at once; 0 before the start, and while Redis is out of reach. */
  capacity(type: AnyJobType): number {
    return this.runnersOf(type).reduce((sum, { concurrency }) => sum + concurrency, 0);
  }

  async runners(type: AnyJobType): Promise<Runner[]> {
    await this.driverOf(type)?.refresh?.();
    return this.runnersOf(type).filter(({ concurrency }) => concurrency > 0);
  }

  async close(): Promise<void> {
    this.local.close();
    await this.driver?.close();
  }

  private runnersOf(type: AnyJobType): Runner[] {
    return this.driverOf(type)?.runners(type.name) ?? [];
  }

  private driverOf({ options }: AnyJobType): Driver | undefined {
    return options.local ? this.local : this.driver;
  }
}
