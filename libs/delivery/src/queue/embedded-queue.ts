import { setMaxListeners } from 'node:events';
import type { QueueStatus } from '@anaquel/contracts';
import type { Job, Lane, RunJob } from './job';
import { type JobQueue, LIGHT_CONCURRENCY, type QueueListener } from './job-queue';

/** Runs jobs in this process. The ledger is all the persistence that it needs. */
export class EmbeddedQueue implements JobQueue {
  private readonly closing = new AbortController();

  constructor(
    private readonly uploads: number,
    private readonly run: RunJob,
    private readonly listener: QueueListener,
  ) {
    setMaxListeners(0, this.closing.signal);
  }

  capacity(lane: Lane): number {
    return lane === 'upload' ? this.uploads : LIGHT_CONCURRENCY;
  }

  add(job: Job): void {
    const { signal } = this.closing;
    void this.run(job, signal).then((outcome) => {
      if (!signal.aborted) this.listener.finished(job.id, outcome);
    });
  }

  setBusy(): void {
    // Nothing here needs watching.
  }

  workers(): Promise<QueueStatus['workers']> {
    return Promise.resolve(this.uploads > 0 ? [{ name: 'server', concurrency: this.uploads }] : []);
  }

  close(): Promise<void> {
    this.closing.abort();
    return Promise.resolve();
  }
}
