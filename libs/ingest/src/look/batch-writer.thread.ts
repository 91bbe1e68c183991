import { parentPort, workerData } from 'node:worker_threads';
import { type BookBatch, CatalogWriter } from '@anaquel/catalog';

const writer = new CatalogWriter(workerData as string);

parentPort?.on('message', (batch: BookBatch) => {
  try {
    writer.write(batch);
  } catch (error) {
    // Only a plain error keeps its message and code on the way to another thread.
    const { message, code } = error as NodeJS.ErrnoException;
    throw Object.assign(new Error(message), { code });
  }
  parentPort?.postMessage('committed');
});
