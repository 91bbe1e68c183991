import { once } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { isCorruption } from '@anaquel/catalog';
import { messageOf } from '@anaquel/platform';
import { Look } from './look';
import { lookAtLibrary } from './look-at-library';
import type { Failure, LookOrder, MainThread, Reply, ThreadMessage } from './protocol';

const port = parentPort as MessagePort;

function send(message: ThreadMessage): void {
  port.postMessage(message);
}

/** The look awaits each call, so the next message is always its reply. */
function remote<Name extends keyof MainThread>(call: Name): MainThread[Name] {
  return (async (...values: unknown[]) => {
    send({ call, values });
    const [reply] = (await once(port, 'message')) as [Reply];
    if ('error' in reply) throw new Error(reply.error);
    return reply.value;
  }) as MainThread[Name];
}

function failureOf(error: unknown): Failure {
  if (isCorruption(error)) return 'catalog-damaged';
  return /ENOSPC|EDQUOT|disk is full/.test(messageOf(error)) ? 'disk-full' : 'other';
}

async function run(): Promise<void> {
  const main: MainThread = {
    identify: remote('identify'),
    record: remote('record'),
    renameTags: remote('renameTags'),
    watch: remote('watch'),
    conclude: remote('conclude'),
  };
  const look = new Look(workerData as LookOrder, main, send);
  try {
    await lookAtLibrary(look);
  } finally {
    await look.close();
  }
}

run().catch((error: unknown) => {
  send({ end: { kind: 'failed', failure: failureOf(error), detail: messageOf(error) } });
});
