import { type ChildProcess, fork } from 'node:child_process';
import { builtFile } from '@anaquel/platform';
import type { ThumbnailJob, ThumbnailOutcome } from './thumbnail-job';

const JOB_LIMIT_MS = 20_000;
const IDLE_LIMIT_MS = 20_000;

/**
 * Images are decoded in a process of their own, not a thread: a decoder's crash or a hung read cannot harm
 * the server, and all of sharp's memory is returned when the process has been idle for a while.
 */
export class ThumbnailProcess {
  ended = false;
  private readonly child: ChildProcess;
  private readonly pending = new Map<number, (outcome: ThumbnailOutcome) => void>();
  private lastId = 0;
  private idleTimer?: NodeJS.Timeout;

  constructor() {
    this.child = fork(builtFile('thumbnail.thread.cjs'), {
      serialization: 'advanced',
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    this.child.on('message', ({ id, outcome }: { id: number; outcome: ThumbnailOutcome }) =>
      this.pending.get(id)?.(outcome),
    );
    this.child.on('error', (error) => this.end(`The thumbnail process failed (${error.message}).`));
    this.child.on('exit', () => this.end('The thumbnail process ended.'));
    this.child.unref();
    this.child.channel?.unref();
  }

  run(job: Omit<ThumbnailJob, 'id'>): Promise<ThumbnailOutcome> {
    clearTimeout(this.idleTimer);
    const id = ++this.lastId;
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        resolve({ jpeg: null, reason: `It took more than ${JOB_LIMIT_MS / 1000} seconds.`, lasting: true });
        this.end('The thumbnail process was restarted.');
      }, JOB_LIMIT_MS);
      this.pending.set(id, (outcome) => {
        clearTimeout(timer);
        this.pending.delete(id);
        if (this.pending.size === 0)
          this.idleTimer = setTimeout(() => this.end('Idle.'), IDLE_LIMIT_MS).unref();
        resolve(outcome);
      });
      this.child.send({ ...job, id });
    });
  }

  private end(reason: string): void {
    this.ended = true;
    this.child.kill('SIGKILL');
    for (const settle of this.pending.values()) settle({ jpeg: null, reason, lasting: false });
  }
}
