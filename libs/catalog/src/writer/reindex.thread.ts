import { workerData } from 'node:worker_threads';
import { CatalogWriter } from './catalog-writer';

const writer = new CatalogWriter(workerData as string);
try {
  writer.reindex();
} catch (error) {
  // Only a plain error keeps its message and code on the way to another thread.
  const { message, code } = error as NodeJS.ErrnoException;
  throw Object.assign(new Error(message), { code });
} finally {
  writer.close();
}
