import { setMaxListeners } from 'node:events';
import PQueue from 'p-queue';
import { type Driver, type Handlers, type Runner, SERVER } from './job';

/** Runs jobs in this process, and stores nothing: a job that must outlive it is in its owner's tables. */
export class EmbeddedDriver implements Driver {
  private readonly queues = new Map<string, PQueue>();
  private readonly closing = new AbortController();

  constructor(private readonly handlers: Handlers) {
    setMaxListeners(0, this.closing.signal);
  }

  async run(name: string, _id: string, data: unknown): Promise<unknown> {
    const handler = this.handlers.get(name);
    if (!handler) throw new Error(`The job ${name} has no handler`);
    const queue = this.queues.get(name) ?? new PQueue({ concurrency: handler.concurrency });
    this.queues.set(name, queue);
    const { signal } = this.closing;
    return queue
      .add(() => handler.run(data as never, signal))
      .finally(() => (signal.aborted ? new Promise(() => undefined) : undefined));
  }

  runners(name: string): Runner[] {
    return [{ name: SERVER, concurrency: this.handlers.get(name)?.concurrency ?? 0 }];
  }

  close(): void {
    for (const queue of this.queues.values()) queue.pause();
    this.closing.abort();
  }
}
