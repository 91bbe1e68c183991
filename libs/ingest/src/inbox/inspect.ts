import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { BookMetadata } from '@anaquel/catalog';
import { builtFile } from '@anaquel/platform';
import type { BookReading } from '../formats';

const PATIENCE_MILLISECONDS = 15_000;

/** Reads a file that somebody sent, in a thread that can be ended. Null if it is no usable book. */
export async function inspect(folder: string, name: string): Promise<BookMetadata | null> {
  const thread = new Worker(builtFile('inspect.thread.cjs'), {
    workerData: { folder, name },
    resourceLimits: { maxOldGenerationSizeMb: 128 },
  });
  try {
    const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
    const [{ metadata, problems }] = (await once(thread, 'message', { signal })) as [BookReading];
    return problems.every((problem) => problem.usable) ? metadata : null;
  } catch {
    return null;
  } finally {
    await thread.terminate();
  }
}
