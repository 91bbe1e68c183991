import { queryClient } from './query-client';

const LEFT_OPEN_AFTER_MS = 120_000;
const LEFT_OPEN_INTERVAL_MS = 60_000;
const DESERTED_AFTER_MS = 1_800_000;

let lastUse = performance.now();

/** A `refetchInterval` that slows, and then stops, when nobody is there: a free tunnel counts every request. */
export function whileInUse(interval: number): number | false {
  const unused = performance.now() - lastUse;
  return unused < DESERTED_AFTER_MS && (unused < LEFT_OPEN_AFTER_MS ? interval : LEFT_OPEN_INTERVAL_MS);
}

/** Has whatever is polled catch up as soon as somebody is back. Call once. */
export function watchUse(): void {
  function noteUse(): void {
    const wasLeft = performance.now() - lastUse >= LEFT_OPEN_AFTER_MS;
    lastUse = performance.now();
    if (!wasLeft) return;
    void queryClient.refetchQueries({
      predicate: ({ observers }) => observers.some(({ options }) => options.refetchInterval),
    });
  }
  for (const action of ['pointermove', 'pointerdown', 'keydown', 'scroll', 'focus'])
    addEventListener(action, noteUse);
}
