import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { BookBatch, CatalogWriter } from '@anaquel/catalog';
import { builtFile } from '@anaquel/platform';

/** Less than this is written sooner than a thread starts. */
const THREAD_FROM_BOOKS = 1000;
const HEAP_LIMITS = { maxOldGenerationSizeMb: 128, maxYoungGenerationSizeMb: 12 };

/** Writes large batches in a thread of their own, in order, so that the next one is read meanwhile. */
export class BatchWriter {
  private running: { thread: Worker; commits: AsyncIterator<unknown> } | undefined;
  private uncommitted = 0;

  constructor(
    private readonly catalog: CatalogWriter,
    private readonly catalogFile: string,
  ) {}

  /** Resolves once the batch before is committed. */
  async write(batch: BookBatch): Promise<void> {
    if (!this.running) {
      if (batch.books.size < THREAD_FROM_BOOKS) return this.catalog.write(batch);
      const options = { workerData: this.catalogFile, resourceLimits: HEAP_LIMITS };
      const thread = new Worker(builtFile('batch-writer.thread.cjs'), options);
      this.running = { thread, commits: on(thread, 'message') };
    }
    this.running.thread.postMessage(batch);
    this.uncommitted++;
    await this.drain(1);
  }

  /** Waits until no more than so many batches are uncommitted. It throws what the thread did. */
  async drain(leaving = 0): Promise<void> {
    for (; this.uncommitted > leaving; this.uncommitted--) await this.running?.commits.next();
  }

  /** Afterwards the look's own connection may write again. */
  async close(): Promise<void> {
    try {
      await this.drain();
    } finally {
      await this.running?.thread.terminate();
      this.running = undefined;
    }
  }
}
