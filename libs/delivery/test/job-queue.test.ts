import { findRedis, startRedis } from '@anaquel/fixtures';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { type Harness, jobOf, openHarness, SENT } from './queue-harness';

for (const driver of ['embedded', 'bullmq']) {
  describe.skipIf(driver === 'bullmq' && !findRedis())(`the ${driver} queue`, () => {
    let redis: Awaited<ReturnType<typeof startRedis>> | undefined;
    let harness: Harness;
    let botId = 0;
    const open = async (uploads: number) => (harness = await openHarness(redis?.url, ++botId, uploads));

    beforeAll(async () => {
      if (driver === 'bullmq') redis = await startRedis();
    });
    afterEach(() => harness.queue.close());
    afterAll(() => redis?.stop());

    it('hands over the whole job and returns its outcome, once', async () => {
      const { queue, started, outcomes, end } = await open(2);
      const job = jobOf('1-0', 'light');
      queue.add(job);
      await end('1-0', SENT);
      queue.add(jobOf('2-0', 'light'));
      await end('2-0', SENT);
      await expect.poll(() => outcomes.length).toBe(2);
      expect(started[0]).toEqual(job);
      expect(outcomes).toEqual([
        ['1-0', SENT],
        ['2-0', SENT],
      ]);
    });

    it('leaves trying again to the scheduler', async () => {
      const { queue, started, outcomes, end } = await open(1);
      const failure = { kind: 'flood', retryAfter: 3, detail: 'Too Many Requests' } as const;
      queue.add(jobOf('1-0', 'upload'));
      await end('1-0', failure);
      await expect.poll(() => outcomes).toEqual([['1-0', failure]]);
      queue.add(jobOf('1-1', 'upload'));
      await end('1-1', SENT);
      expect(started.map(({ id }) => id)).toEqual(['1-0', '1-1']);
    });

    it('runs as many jobs at once as it says it can, in each lane apart', async () => {
      const { queue, started } = await open(3);
      expect(queue.capacity('upload')).toBe(3);
      const lanes = (['upload', 'light'] as const).flatMap((lane) => Array(queue.capacity(lane)).fill(lane));
      lanes.forEach((lane, index) => queue.add(jobOf(`${index}-0`, lane)));
      await expect.poll(() => started.length).toBe(lanes.length);
      expect(await queue.workers()).toEqual([{ name: 'server', concurrency: 3 }]);
    });

    it('still runs light jobs when uploads are left to others', async () => {
      const { queue, outcomes, end } = await open(0);
      expect([queue.capacity('upload'), await queue.workers()]).toEqual([0, []]);
      queue.add(jobOf('1-0', 'light'));
      await end('1-0', SENT);
      await expect.poll(() => outcomes).toEqual([['1-0', SENT]]);
    });

    it('cuts off running jobs when it closes, and reports nothing after', async () => {
      const { queue, started, outcomes, aborted } = await open(1);
      queue.add(jobOf('1-0', 'upload'));
      await expect.poll(() => started.length).toBe(1);
      await queue.close();
      expect([aborted, outcomes]).toEqual([['1-0'], []]);
    });
  });
}
