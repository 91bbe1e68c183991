import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { builtFile, messageOf } from '@anaquel/platform';
import type { Failure, LookOrder, MainThread, Progress, Reply, ThreadMessage } from '../look/protocol';
import { type OpenBook, Pulse } from '../look/pulse';

const HEAP_LIMITS = { maxOldGenerationSizeMb: 192, maxYoungGenerationSizeMb: 24 };
const WATCHDOG_MS = 250;
/** A thread that outlives its termination by this long is inside a call to the system. */
const EXIT_MS = 2000;

export type ThreadEnd =
  | { kind: 'done' }
  | { kind: 'failed'; failure: Failure; detail: string }
  | { kind: 'choked'; book: OpenBook; cause: 'too-slow' | 'too-large' }
  /** It writes nothing more, but exists until its call into the library returns. */
  | { kind: 'hung' };

/** The thread of one look. It ends with the look, and so gives its memory back. */
export class IngestThread {
  readonly ended: Promise<ThreadEnd>;
  readonly exited: Promise<unknown>;
  private readonly pulse = new Pulse();
  private readonly worker: Worker;
  private end!: (end: ThreadEnd) => void;
  private outcome: ThreadEnd = { kind: 'done' };

  constructor(
    order: Omit<LookOrder, 'pulse'>,
    private readonly main: MainThread,
    private readonly onProgress: (progress: Progress) => void,
    patienceMs: number,
  ) {
    this.worker = new Worker(builtFile('ingest.thread.cjs'), {
      workerData: { ...order, pulse: this.pulse.memory },
      resourceLimits: HEAP_LIMITS,
    });
    this.worker.on('message', (message: ThreadMessage) => void this.receive(message));
    this.worker.on('error', (error: NodeJS.ErrnoException) => {
      const book = error.code === 'ERR_WORKER_OUT_OF_MEMORY' && this.pulse.openBook;
      this.outcome = book
        ? { kind: 'choked', book, cause: 'too-large' }
        : { kind: 'failed', failure: 'other', detail: error.message };
    });
    this.ended = new Promise((resolve) => (this.end = resolve));
    this.exited = new Promise((resolve) => this.worker.once('exit', resolve));
    void this.exited.then(() => this.end(this.outcome));
    const watchdog = this.guard(patienceMs);
    void this.ended.then(() => clearInterval(watchdog));
  }

  /** What it has committed stays, and the next look goes on from there. */
  async stop(): Promise<void> {
    this.pulse.stop();
    while (await this.outlives(EXIT_MS)) {
      if (this.pulse.call !== null) return this.abandon();
    }
  }

  private guard(patienceMs: number): NodeJS.Timeout {
    let call: number | null = null;
    let waited = 0;
    // Counts ticks and not the clock, which jumps when the machine sleeps.
    const watchdog = setInterval(() => {
      waited = call !== null && call === this.pulse.call ? waited + WATCHDOG_MS : 0;
      call = this.pulse.call;
      if (waited < patienceMs) return;
      clearInterval(watchdog);
      void this.abandon();
    }, WATCHDOG_MS);
    return watchdog;
  }

  private async abandon(): Promise<void> {
    const book = this.pulse.openBook;
    this.outcome = book ? { kind: 'choked', book, cause: 'too-slow' } : { kind: 'hung' };
    void this.worker.terminate();
    if (!(await this.outlives(EXIT_MS))) return;
    this.worker.unref();
    this.end({ kind: 'hung' });
  }

  private outlives(milliseconds: number): Promise<boolean> {
    return Promise.race([this.ended.then(() => false), setTimeout(milliseconds, true, { ref: false })]);
  }

  private async receive(message: ThreadMessage): Promise<void> {
    if ('progress' in message) return this.onProgress(message.progress);
    if ('failure' in message) {
      this.outcome = { kind: 'failed', ...message };
      return;
    }
    let reply: Reply;
    try {
      const main = this.main as Record<keyof MainThread, (...values: unknown[]) => Promise<unknown>>;
      reply = { value: await main[message.call](...message.values) };
    } catch (error) {
      reply = { error: messageOf(error) };
    }
    this.worker.postMessage(reply);
  }
}
