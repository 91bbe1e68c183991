import PQueue from 'p-queue';

/** Longer than a sleeping disk takes to spin up. */
const PATIENCE_MS = 15_000;

export class UnresponsiveLibrary extends Error {}

/**
 * Runs one library's file-system calls one at a time. A call into a hung mount cannot be cancelled
 * and keeps one of libuv's few threads, so no second one is made until it returns.
 */
export class LibraryLane {
  private readonly queue = new PQueue({ concurrency: 1 });
  private readonly waiting = new Set<(error: Error) => void>();
  private hung = false;

  constructor(private readonly patienceMs = PATIENCE_MS) {}

  run<T>(task: () => Promise<T>): Promise<T> {
    if (this.hung) return Promise.reject(new UnresponsiveLibrary());
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      void this.queue.add(async () => {
        const timer = setTimeout(() => this.giveUp(), this.patienceMs).unref();
        await task().then(resolve, reject);
        clearTimeout(timer);
        this.waiting.delete(reject);
        this.hung = false;
      });
    });
  }

  private giveUp(): void {
    this.hung = true;
    this.queue.clear();
    for (const reject of this.waiting) reject(new UnresponsiveLibrary());
    this.waiting.clear();
  }
}
