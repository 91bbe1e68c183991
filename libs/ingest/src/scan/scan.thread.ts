import { once } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { isCorruption } from '@anaquel/catalog';
import { messageOf } from '@anaquel/platform';
import { Scan } from './scan';
import { scanLibrary } from './scan-library';
import type { Failure, ScanOrder, ServerCalls, Reply, ScanMessage } from './protocol';

const port = parentPort as MessagePort;

function send(message: ScanMessage): void {
  port.postMessage(message);
}

/** The scan awaits each call, so the next message is always its reply. */
function remote<Name extends keyof ServerCalls>(call: Name): ServerCalls[Name] {
  return (async (...values: unknown[]) => {
    send({ call, values });
    const [reply] = (await once(port, 'message')) as [Reply];
    if ('error' in reply) throw new Error(reply.error);
    return reply.value;
  }) as ServerCalls[Name];
}

function failureOf(error: unknown): Failure {
  if (isCorruption(error)) return 'catalog-damaged';
  return /ENOSPC|EDQUOT|disk is full/.test(messageOf(error)) ? 'disk-full' : 'other';
}

async function run(): Promise<void> {
  const server: ServerCalls = {
    identify: remote('identify'),
    record: remote('record'),
    renameTags: remote('renameTags'),
    watchDatabase: remote('watchDatabase'),
    watchFolders: remote('watchFolders'),
    conclude: remote('conclude'),
  };
  const scan = new Scan(workerData as ScanOrder, server, send);
  try {
    await scanLibrary(scan);
  } finally {
    await scan.close();
  }
}

run().catch((error: unknown) => {
  send({ end: { kind: 'failed', failure: failureOf(error), detail: messageOf(error) } });
});
