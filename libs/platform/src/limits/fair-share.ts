/** A turn that holds the thread for longer than this is followed by a rest. */
const COSTLY_MS = 5;
const REST_PER_MS = 0.5;

/**
 * Shares the main thread between callers. Each has one turn in a round of the event loop, so others are heard
 * between any two of a caller's requests, however many that caller has sent.
 */
export class FairShare {
  /** Those whose last turn has not ended, and what they have waiting. */
  private readonly lines = new Map<number, (() => void)[]>();

  /** `alwaysRests`: also when nothing waits here, for callers whose backlog is kept elsewhere. */
  constructor(private readonly options: { alwaysRests?: boolean } = {}) {}

  waiting(callerId: number): number {
    return this.lines.get(callerId)?.length ?? 0;
  }

  /** Await it before the work. The turn lasts until that work first waits for something. */
  turn(callerId: number): Promise<void> | undefined {
    const line = this.lines.get(callerId);
    if (line) return new Promise((start) => line.push(start));
    this.lines.set(callerId, []);
    this.endTurnLater(callerId);
    return undefined;
  }

  private endTurnLater(callerId: number): void {
    const began = performance.now();
    let cost = 0;
    // This runs once every promise that the work settles at once has run, and before anybody else's work.
    queueMicrotask(() => process.nextTick(() => (cost = performance.now() - began)));
    setImmediate(() => {
      // Another's answer may take several rounds, and must not meet a costly turn in each.
      if (cost > COSTLY_MS && (this.options.alwaysRests || this.waiting(callerId) > 0))
        setTimeout(() => this.next(callerId), cost * REST_PER_MS);
      else this.next(callerId);
    });
  }

  private next(callerId: number): void {
    const start = this.lines.get(callerId)?.shift();
    if (!start) return void this.lines.delete(callerId);
    this.endTurnLater(callerId);
    start();
  }
}
