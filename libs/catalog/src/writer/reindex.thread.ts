import { workerData } from 'node:worker_threads';
import { CatalogWriter } from './catalog-writer';

const { file, columns } = workerData as { file: string; columns?: string[] };
const writer = new CatalogWriter(file);
try {
  if (columns) writer.searchColumns(columns);
  else writer.reindex();
} catch (error) {
  // Only a plain error keeps its message and code on the way to another thread.
  const { message, code } = error as NodeJS.ErrnoException;
  throw Object.assign(new Error(message), { code });
} finally {
  writer.close();
}
