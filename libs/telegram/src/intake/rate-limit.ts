import { LeakyBucket } from '@anaquel/delivery';
import { LRUCache } from 'lru-cache';

const REMEMBERED_USERS = 5000;

/** Allows each user `burst` actions at once, and `perSecond` from then on. */
export class RateLimit {
  private readonly buckets = new LRUCache<number, LeakyBucket>({ max: REMEMBERED_USERS });

  constructor(
    private readonly burst: number,
    private readonly perSecond: number,
  ) {}

  allows(userId: number, now = performance.now()): boolean {
    const bucket = this.buckets.get(userId) ?? new LeakyBucket(1000 / this.perSecond);
    if (bucket.opensAt(this.burst) > now) return false;
    bucket.take(now);
    this.buckets.set(userId, bucket);
    return true;
  }
}
