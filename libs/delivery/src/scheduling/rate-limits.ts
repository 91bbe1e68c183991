/** Times are in milliseconds, on any one clock. */
export interface RateLimit {
  /** When a message may go that keeps within a burst of `burst`. */
  opensAt(burst: number): number;
  take(at: number): void;
}

/** One message each `interval`, after a burst. It remembers at most `depth` messages. */
export class LeakyBucket implements RateLimit {
  private emptyAt = -Infinity;

  constructor(
    private readonly interval: number,
    private readonly depth = Infinity,
  ) {}

  opensAt(burst: number): number {
    return this.emptyAt - (burst - 1) * this.interval;
  }

  take(at: number): void {
    this.emptyAt = Math.min(Math.max(this.emptyAt, at) + this.interval, at + this.depth * this.interval);
  }
}

/** At most a burst within any `span`. */
export class SlidingWindow implements RateLimit {
  private times: number[] = [];

  constructor(private readonly span: number) {}

  opensAt(burst: number): number {
    return (this.times.at(-burst) ?? -Infinity) + this.span;
  }

  take(at: number): void {
    this.times = [...this.times.filter((time) => time > at - this.span), at].sort((a, b) => a - b);
  }
}
