import { tooManyRequests } from '../api-error';

const LIMITS = {
  private: { burst: 5, perSecond: 1 },
  group: { burst: 20, perSecond: 20 / 60 },
  all: { burst: 30, perSecond: 30 },
};

/** Telegram's approximate limits on messages, as token buckets. */
export class FloodLimits {
  private readonly buckets = new Map<number | 'all', { tokens: number; at: number }>();

  /** Counts one message, or refuses it with a 429. */
  spend(chatId: number): void {
    const now = performance.now();
    const buckets = ([chatId, 'all'] as const).map((key) => {
      const { burst, perSecond } = LIMITS[key === 'all' ? key : key < 0 ? 'group' : 'private'];
      const last = this.buckets.get(key) ?? { tokens: burst, at: now };
      const tokens = Math.min(burst, last.tokens + ((now - last.at) / 1000) * perSecond);
      if (tokens < 1) throw tooManyRequests(Math.ceil((1 - tokens) / perSecond));
      return { key, tokens };
    });
    for (const { key, tokens } of buckets) this.buckets.set(key, { tokens: tokens - 1, at: now });
  }
}
