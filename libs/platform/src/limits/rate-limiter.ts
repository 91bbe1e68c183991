import { LRUCache } from 'lru-cache';
import { LeakyBucket } from './leaky-bucket';

const REMEMBERED_KEYS = 5000;

/** Allows each key, such as a user or an address, `burst` actions at once and `perSecond` from then on. */
export class RateLimiter<Key extends string | number = number> {
  private readonly buckets = new LRUCache<Key, LeakyBucket>({
    // Unlike `max`, this allocates nothing ahead.
    maxSize: REMEMBERED_KEYS,
    sizeCalculation: () => 1,
  });

  constructor(
    private readonly burst: number,
    private readonly perSecond: number,
  ) {}

  /** Counts the action if it is allowed. */
  allows(key: Key, now = performance.now()): boolean {
    const bucket = this.buckets.get(key) ?? new LeakyBucket(1000 / this.perSecond);
    if (bucket.opensAt(this.burst) > now) return false;
    bucket.take(now);
    this.buckets.set(key, bucket);
    return true;
  }

  /** Whole seconds until the key's next action is allowed; 0 when it is now. Counts nothing. */
  secondsToWait(key: Key, now = performance.now()): number {
    const opensAt = this.buckets.peek(key)?.opensAt(this.burst) ?? now;
    return Math.max(0, Math.ceil((opensAt - now) / 1000));
  }
}
