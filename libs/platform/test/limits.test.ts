import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FairShare, RateLimiter } from '../src';

it('never allows more than the burst and the rate, whenever the actions come', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(700), { maxLength: 200, size: 'max' }), (gaps) => {
      const limiter = new RateLimiter(5, 2);
      let [now, allowed] = [0, 0];
      for (const gap of gaps) {
        const wait = limiter.secondsToWait(1, (now += gap));
        expect(limiter.allows(1, now)).toBe(wait === 0);
        if (wait === 0) allowed++;
        expect(allowed).toBeLessThanOrEqual(5 + now / 500);
      }
      expect(limiter.allows(2, now)).toBe(true);
    }),
    { seed: 1 },
  );
});

it('takes callers in turn, and keeps the order of each', async () => {
  const share = new FairShare();
  const order: number[] = [];
  await Promise.all(
    [11, 12, 13, 14, 21, 22].map(async (request) => {
      await share.turn(Math.floor(request / 10));
      order.push(request);
    }),
  );
  expect(order.slice(0, 2)).toEqual([11, 21]);
  expect(order.filter((request) => request < 20)).toEqual([11, 12, 13, 14]);
});
