import { setTimeout } from 'node:timers/promises';
import type { StoredProblem } from '../store/journal-entries';

const [CALLS, LABEL_BYTES] = [0, 1];
const HEADER_BYTES = 8;
const TICK_MS = 250;

export type OpenBook = Pick<StoredProblem, 'path' | 'version'>;

/** Notices that a scan is stuck. It works through shared memory, since a stuck thread sends no message. */
export class Watchdog {
  private readonly cells: Int32Array;
  private readonly label: Buffer;

  constructor(readonly memory = new SharedArrayBuffer(16_384)) {
    this.cells = new Int32Array(memory, 0, HEADER_BYTES / 4);
    this.label = Buffer.from(memory, HEADER_BYTES);
  }

  /** For the watching thread. Counts ticks and not the clock, which jumps when the machine sleeps. */
  async untilStuck(patienceMs: number): Promise<void> {
    for (let waited = 0; waited < patienceMs;) {
      const { call } = this;
      await setTimeout(TICK_MS);
      waited = call !== null && call === this.call ? waited + TICK_MS : 0;
    }
  }

  /** Numbers the call into the library that is under way; null between calls. */
  private get call(): number | null {
    const edges = Atomics.load(this.cells, CALLS);
    return edges % 2 === 1 ? edges : null;
  }

  get openBook(): OpenBook | null {
    const [version, path] = this.label.toString('utf8', 0, Atomics.load(this.cells, LABEL_BYTES)).split('\0');
    return version && path ? { version, path } : null;
  }

  /** Wraps each call into a library, since any of them can hang. */
  during<Result>(call: () => Result): Result {
    if (this.call !== null) return call();
    Atomics.add(this.cells, CALLS, 1);
    try {
      return call();
    } finally {
      Atomics.add(this.cells, CALLS, 1);
    }
  }

  async reading<Result>({ version, path }: OpenBook, read: () => Promise<Result>): Promise<Result> {
    Atomics.store(this.cells, LABEL_BYTES, this.label.write(`${version}\0${path}`));
    Atomics.add(this.cells, CALLS, 1);
    try {
      return await read();
    } finally {
      Atomics.add(this.cells, CALLS, 1);
      Atomics.store(this.cells, LABEL_BYTES, 0);
    }
  }
}
