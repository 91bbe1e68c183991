import pTimeout from 'p-timeout';
import type { Settings } from './settings/settings';

/** Nest stops modules one after another. This gives them all one deadline, and tells them all at once. */
export class Shutdown {
  private deadline: number | undefined;

  constructor(private readonly settings: Pick<Settings, 'SHUTDOWN_SECONDS'>) {}

  get hasBegun(): boolean {
    return this.deadline !== undefined;
  }

  get millisecondsLeft(): number {
    return Math.max(0, (this.deadline ?? 0) - performance.now());
  }

  begin(): void {
    this.deadline ??= performance.now() + this.settings.SHUTDOWN_SECONDS * 1000;
  }

  /** Waits for work to end, but not past the deadline. */
  async waitFor(work: Promise<unknown> | undefined): Promise<void> {
    if (work) await pTimeout(work, { milliseconds: this.millisecondsLeft || 1, message: false });
  }
}
