import { LRUCache } from 'lru-cache';

const REMEMBERED_USERS = 5000;

/** Allows each user `burst` actions at once, and `perSecond` from then on. */
export class RateLimit {
  /** When each user's allowance will be whole again. */
  private readonly restedAt = new LRUCache<number, number>({ max: REMEMBERED_USERS });

  constructor(
    private readonly burst: number,
    private readonly perSecond: number,
  ) {}

  allows(userId: number, now = performance.now()): boolean {
    const cost = 1000 / this.perSecond;
    const owed = Math.max(0, (this.restedAt.get(userId) ?? now) - now);
    if (owed > (this.burst - 1) * cost) return false;
    this.restedAt.set(userId, now + owed + cost);
    return true;
  }
}
