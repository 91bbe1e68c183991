import { parentPort, workerData } from 'node:worker_threads';
import { CatalogWriter } from '@anaquel/catalog';
import type { WriterTask } from './batch-writer';

const writer = new CatalogWriter(workerData as string);

parentPort?.on('message', (task: WriterTask) => {
  try {
    if (task === 'merge') writer.mergeIndexes();
    else writer.write(task.write);
  } catch (error) {
    // Only a plain error keeps its message and code on the way to another thread.
    const { message, code } = error as NodeJS.ErrnoException;
    throw Object.assign(new Error(message), { code });
  }
  parentPort?.postMessage('committed');
});
