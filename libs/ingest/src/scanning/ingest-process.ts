import { type ChildProcess, fork } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { builtFile, messageOf } from '@anaquel/platform';
import type { LookEnd, LookMessage, LookOrder, MainThread, Progress, Reply } from '../look/protocol';

/** Some mounts hold even a killed process, which then runs no more of its code. */
const KILL_MS = 2000;

export interface HostOrder {
  order: Omit<LookOrder, 'pulse'>;
  /** How long one call into the library may take. */
  patienceMs: number;
}

/**
 * The process in which one look's thread runs. A thread of the server's own would leave over 100 MB
 * with the allocator for good, and could not be killed inside a hung mount.
 */
export class IngestProcess {
  readonly ended: Promise<LookEnd>;
  readonly exited: Promise<unknown>;
  private readonly child: ChildProcess;
  private end!: (end: LookEnd) => void;

  constructor(
    order: HostOrder,
    private readonly main: MainThread,
    private readonly onProgress: (progress: Progress) => void,
  ) {
    this.ended = new Promise((resolve) => (this.end = resolve));
    const fail = (detail: string): void => this.end({ kind: 'failed', failure: 'other', detail });
    this.child = fork(builtFile('ingest-host.thread.cjs'), {
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      // Reading and writing already take a core each, and V8's helper threads would only compete with them.
      // Each thread's young heap would grow to 48 MB.
      execArgv: ['--single-threaded-gc', '--max-semi-space-size=4'],
      // The system's temporary folder may be small, read-only or held in memory.
      env: { ...process.env, SQLITE_TMPDIR: order.order.scratch },
    });
    this.child.on('message', (message: LookMessage) => void this.receive(message));
    this.child.on('error', ({ message }) => fail(message));
    this.exited = new Promise((resolve) => this.child.once('close', resolve));
    void this.exited.then(() => fail('Its process was killed, perhaps for lack of memory.'));
    this.child.send(order);
  }

  /** What it has committed stays, and the next look goes on from there. */
  async stop(): Promise<void> {
    const { end } = this;
    this.end = () => {};
    this.child.kill('SIGKILL');
    await Promise.race([this.exited, setTimeout(KILL_MS, null, { ref: false })]);
    end({ kind: 'done' });
  }

  private async receive(message: LookMessage): Promise<void> {
    if ('progress' in message) return this.onProgress(message.progress);
    if ('end' in message) return this.end(message.end);
    let reply: Reply;
    try {
      const main = this.main as Record<keyof MainThread, (...values: unknown[]) => Promise<unknown>>;
      reply = { value: await main[message.call](...message.values) };
    } catch (error) {
      reply = { error: messageOf(error) };
    }
    this.child.send(reply);
  }
}
