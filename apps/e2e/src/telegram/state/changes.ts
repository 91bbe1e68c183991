import { PATIENCE_MS, type Truthy } from '@anaquel/fixtures';

/** Lets tests wait on the fake's state without polling. */
export class Changes {
  private readonly checks = new Set<() => void>();

  /** `context` says what went wrong meanwhile, for the error of a wait that fails. */
  constructor(private readonly context: () => string) {}

  announce(): void {
    for (const check of this.checks) check();
  }

  async until<Value>(ask: () => Value, what: string | (() => string)): Promise<Truthy<Value>> {
    const deadline = AbortSignal.timeout(PATIENCE_MS);
    const value = await this.untilAborted(ask, deadline);
    if (value) return value;
    throw new Error(`Gave up waiting for ${typeof what === 'string' ? what : what()}${this.context()}`);
  }

  async untilAborted<Value>(ask: () => Value, signal: AbortSignal): Promise<Truthy<Value> | undefined> {
    let wake = (): void => undefined;
    const check = (): void => wake();
    this.checks.add(check);
    signal.addEventListener('abort', check);
    try {
      for (;;) {
        const value = ask();
        if (value) return value as Truthy<Value>;
        if (signal.aborted) return undefined;
        await new Promise<void>((resolve) => (wake = resolve));
      }
    } finally {
      this.checks.delete(check);
      signal.removeEventListener('abort', check);
    }
  }
}
