import { type Caller, FairShare, Problem } from '@anaquel/platform';
import type { CanActivate, ExecutionContext } from '@nestjs/common';

/** Twice the covers of the longest page. */
const MOST_WAITING = 200;

/** Has each caller's requests take turns with other callers'. It runs after the guard that identifies them. */
export class FairShareGuard implements CanActivate {
  private readonly share = new FairShare();

  canActivate(context: ExecutionContext): true | Promise<true> {
    if (context.getType() !== 'http') return true;
    const { caller } = context.getArgByIndex<{ caller?: Caller }>(0);
    if (!caller) return true;
    if (this.share.waiting(caller.readerId) >= MOST_WAITING) {
      const detail = `${MOST_WAITING} of your requests are already waiting. Send fewer at once.`;
      throw new Problem(429, 'too-many-requests', detail, { 'retry-after': '1' });
    }
    return this.share.turn(caller.readerId)?.then(() => true) ?? true;
  }
}
