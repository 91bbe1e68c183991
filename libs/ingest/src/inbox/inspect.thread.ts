import { parentPort, workerData } from 'node:worker_threads';
import { readBook } from '../formats';

const { folder, name } = workerData as { folder: string; name: string };

void readBook(folder, { files: [name] }).then((reading) => parentPort?.postMessage(reading));
