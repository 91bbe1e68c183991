import { Injectable } from '@nestjs/common';

const WINDOW_MILLISECONDS = 60_000;
const PER_CLIENT = 5;
/** Holds however many addresses guess: 600 tries in a code's life, against 887 million codes. */
const IN_ALL = 60;

/** Limits wrong pairing codes a minute. */
@Injectable()
export class GuessLimit {
  private misses: { client: string; at: number }[] = [];

  allows(client: string): boolean {
    this.misses = this.misses.filter(({ at }) => at > performance.now() - WINDOW_MILLISECONDS);
    return (
      this.misses.length < IN_ALL && this.misses.filter((miss) => miss.client === client).length < PER_CLIENT
    );
  }

  recordMiss(client: string): void {
    this.misses.push({ client, at: performance.now() });
  }
}
