// The main thread of a scan's process. It stays free to pass messages on and to notice a stuck scan.
import { constants, getPriority, setPriority } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { builtFile } from '@anaquel/platform';
import type { ScanEnd, ScanMessage, Reply } from '../scan/protocol';
import { Watchdog } from '../scan/watchdog';
import type { ProcessOrder } from './scan-process';

const HEAP_LIMITS = { maxOldGenerationSizeMb: 192 };
/** A thread that outlives its termination by this long is inside a call to the system. */
const EXIT_MS = 2000;

function send(message: ScanMessage, then: () => void = () => {}): void {
  process.send?.(message, undefined, undefined, then);
}

/** An orderly exit would wait for a thread that is inside a hung mount. */
function die(): void {
  process.kill(process.pid, 'SIGKILL');
}

async function host({ order, patienceMs }: ProcessOrder): Promise<void> {
  const watchdog = new Watchdog();
  const worker = new Worker(builtFile('scan.thread.cjs'), {
    workerData: { ...order, watchdog: watchdog.memory },
    resourceLimits: HEAP_LIMITS,
  });
  let end: ScanEnd = { kind: 'done' };
  process.on('message', (reply: Reply) => worker.postMessage(reply));
  worker.on('message', (message: ScanMessage) => {
    if ('end' in message) end = message.end;
    else send(message);
  });
  worker.on('error', ({ code, message }: NodeJS.ErrnoException) => {
    const book = code === 'ERR_WORKER_OUT_OF_MEMORY' && watchdog.openBook;
    end = book
      ? { kind: 'stuck-on-book', book, cause: 'too-large' }
      : { kind: 'failed', failure: 'other', detail: message };
  });
  worker.once('exit', () => send({ end }, die));

  await watchdog.untilStuck(patienceMs);
  const book = watchdog.openBook;
  end = book ? { kind: 'stuck-on-book', book, cause: 'too-slow' } : { kind: 'hung' };
  void worker.terminate();
  await setTimeout(EXIT_MS);
  send({ end: { kind: 'hung' } });
}

// A scan can keep two cores busy, and readers' searches must come first. Threads inherit this.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
// Ctrl+C reaches the whole process group; the server ends this one, or its death does.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
process.once('disconnect', die);
process.once('message', (order: ProcessOrder) => void host(order));
