import { on } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { BookBatch, type CatalogWriter } from '@anaquel/catalog';
import { builtFile } from '@anaquel/platform';
import type { ScanOrder } from './protocol';

/** Less than this is written sooner than a thread starts. */
const THREAD_FROM_BOOKS = 1000;
const HEAP_LIMITS = { maxOldGenerationSizeMb: 96 };

export type WriterTask = { write: string } | 'merge';

/** Writes large batches in a thread of their own, in order, so that the next one is read meanwhile. */
export class BatchWriter {
  private running: { thread: Worker; commits: AsyncIterator<unknown> } | undefined;
  private isWriting = false;
  private usedThread = false;
  private batches = 0;

  constructor(
    private readonly catalog: CatalogWriter,
    private readonly order: ScanOrder,
  ) {}

  newBatch(): BookBatch {
    return new BookBatch(join(this.order.scratch, `batch-${++this.batches}.db`));
  }

  /** Resolves once the batch before is committed. */
  async write(batch: BookBatch): Promise<void> {
    const file = batch.close();
    if (!this.running && batch.size < THREAD_FROM_BOOKS) return this.catalog.write(file);
    await this.drain();
    this.start({ write: file });
  }

  /** Ends a scan's writing. After large batches, the thread merges the indexes while the words are worked out. */
  async finish(): Promise<void> {
    const { catalog } = this;
    await this.close();
    const complete = catalog.prepareFinish(() =>
      this.usedThread ? this.start('merge') : catalog.mergeIndexes(),
    );
    await this.close();
    complete?.();
  }

  /** Waits for the batch under way, and throws what the thread did. */
  async drain(): Promise<void> {
    if (!this.isWriting) return;
    this.isWriting = false;
    await this.running?.commits.next();
  }

  /** Afterwards the scan's own connection may write again. */
  async close(): Promise<void> {
    try {
      await this.drain();
    } finally {
      await this.running?.thread.terminate();
      this.running = undefined;
    }
  }

  private start(task: WriterTask): void {
    if (!this.running) {
      const options = { workerData: this.order.catalogFile, resourceLimits: HEAP_LIMITS };
      const thread = new Worker(builtFile('batch-writer.thread.cjs'), options);
      this.running = { thread, commits: on(thread, 'message') };
    }
    this.running.thread.postMessage(task);
    this.isWriting = this.usedThread = true;
  }
}
