/** One action each `interval`, after a burst. It remembers at most `depth` actions. Times are in milliseconds. */
export class LeakyBucket {
  private emptyAt = -Infinity;

  constructor(
    private readonly interval: number,
    private readonly depth = Infinity,
  ) {}

  /** When the next action keeps within a burst of `burst`. */
  opensAt(burst: number): number {
    return this.emptyAt - (burst - 1) * this.interval;
  }

  take(at: number): void {
    this.emptyAt = Math.min(Math.max(this.emptyAt, at) + this.interval, at + this.depth * this.interval);
  }
}
