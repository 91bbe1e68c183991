import type { ChildProcess } from 'node:child_process';
import { messageOf, startProcess } from '@anaquel/platform';
import pTimeout from 'p-timeout';
import type { ScanEnd, ScanMessage, ScanOrder, ServerCalls, Progress, Reply } from '../scan/protocol';

/** Some mounts hold even a killed process, which then runs no more of its code. */
const KILL_MS = 2000;

export interface ProcessOrder {
  order: Omit<ScanOrder, 'watchdog'>;
  /** How long one call into the library may take. */
  patienceMs: number;
}

/**
 * The process in which one scan's thread runs. A thread of the server's own would leave over 100 MB
 * with the allocator for good, and could not be killed inside a hung mount.
 */
export class ScanProcess {
  readonly ended: Promise<ScanEnd>;
  readonly exited: Promise<unknown>;
  private readonly child: ChildProcess;
  private end!: (end: ScanEnd) => void;

  constructor(
    order: ProcessOrder,
    private readonly server: ServerCalls,
    private readonly onProgress: (progress: Progress) => void,
  ) {
    this.ended = new Promise((resolve) => (this.end = resolve));
    const fail = (detail: string): void => this.end({ kind: 'failed', failure: 'other', detail });
    this.child = startProcess('scan', {
      // Reading and writing already take a core each, and V8's helper threads would only compete with them.
      // Each thread's young heap would grow to 48 MB.
      execArgv: ['--single-threaded-gc', '--max-semi-space-size=4'],
      // The system's temporary folder may be small, read-only or held in memory.
      env: { ...process.env, SQLITE_TMPDIR: order.order.scratch },
    });
    this.child.on('message', (message: ScanMessage) => void this.receive(message));
    this.child.on('error', ({ message }) => fail(message));
    this.exited = new Promise((resolve) => this.child.once('close', resolve));
    void this.exited.then(() => fail('Its process was killed, perhaps for lack of memory.'));
    this.child.send(order);
  }

  /** What it has committed stays, and the next scan goes on from there. */
  async stop(): Promise<void> {
    const { end } = this;
    this.end = () => {};
    this.child.kill('SIGKILL');
    await pTimeout(this.exited, { milliseconds: KILL_MS, fallback: () => null });
    end({ kind: 'done' });
  }

  private async receive(message: ScanMessage): Promise<void> {
    if ('progress' in message) return this.onProgress(message.progress);
    if ('end' in message) return this.end(message.end);
    let reply: Reply;
    try {
      const server = this.server as Record<keyof ServerCalls, (...values: unknown[]) => Promise<unknown>>;
      reply = { value: await server[message.call](...message.values) };
    } catch (error) {
      reply = { error: messageOf(error) };
    }
    this.child.send(reply);
  }
}
