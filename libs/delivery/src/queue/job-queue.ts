import type { QueueStatus } from '@anaquel/contracts';
import type { Job, Lane, Outcome } from './job';

export const LIGHT_CONCURRENCY = 32;

export interface QueueListener {
  /** A job from before a restart is running or done. Returns whether it is still wanted. */
  adopt(jobId: string, lane: Lane): boolean;
  /** Called once for each job added or adopted, however it ends. The queue forgets the job afterwards. */
  finished(jobId: string, outcome: Outcome): void;
  /** Capacity may have changed. `fault` says why the queue is out of reach, if it is. */
  changed(fault: string | null): void;
}

/** The seam between the scheduler and whatever runs its jobs. */
export interface JobQueue {
  /** How many jobs can run at once in a lane; 0 while the queue is out of reach. */
  capacity(lane: Lane): number;
  /** Only within the lane's capacity, so that a job starts at once. */
  add(job: Job): void;
  /** Whether the ledger has open rows. Without any, the queue runs no timer. */
  setBusy(busy: boolean): void;
  workers(): Promise<QueueStatus['workers']>;
  /** Cuts off this process's running jobs. */
  close(): Promise<void>;
}
