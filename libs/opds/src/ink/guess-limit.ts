import { RateLimiter } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';

const PER_CLIENT_A_MINUTE = 5;
/** Holds however many addresses guess: 660 tries in a code's life, against 887 million codes. */
const IN_ALL_A_MINUTE = 60;

/** Limits wrong pairing codes. */
@Injectable()
export class GuessLimit {
  private readonly perClient = new RateLimiter<string>(PER_CLIENT_A_MINUTE, PER_CLIENT_A_MINUTE / 60);
  private readonly inAll = new RateLimiter<''>(IN_ALL_A_MINUTE, IN_ALL_A_MINUTE / 60);

  allows(client: string): boolean {
    return this.perClient.secondsToWait(client) === 0 && this.inAll.secondsToWait('') === 0;
  }

  recordMiss(client: string): void {
    this.perClient.allows(client);
    this.inAll.allows('');
  }
}
