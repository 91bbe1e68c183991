import { PerformanceObserver } from 'node:perf_hooks';
import { setImmediate } from 'node:timers/promises';
import { getHeapStatistics } from 'node:v8';

const QUIET_MS = 30_000;
/** Less than this is not worth a pause. */
const GROWTH_BYTES = 12e6;

/** The inspector's is the one collection that also shrinks the heap. This session opens no port. */
async function shrinkHeap(): Promise<void> {
  const { Session } = await import('node:inspector/promises');
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  // V8 is still using the session while it answers.
  await setImmediate();
  session.disconnect();
}

/**
 * V8 keeps the heap that a burst of work grew, since an idle process never collects garbage.
 * Without this, the benchmark's idle memory after searches is 12 MB higher.
 * Collections are the sign of work here, so nothing polls and no request pays for it.
 */
export function releaseMemoryWhenIdle(quietMs = QUIET_MS): void {
  let settled = 0;
  const timer = setTimeout(() => void release(), quietMs).unref();
  new PerformanceObserver(() => timer.refresh()).observe({ type: 'gc' });

  async function release(): Promise<void> {
    if (getHeapStatistics().total_physical_size < settled + GROWTH_BYTES) return;
    await shrinkHeap();
    settled = getHeapStatistics().total_physical_size;
  }
}
