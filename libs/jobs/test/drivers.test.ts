import { findRedis, startRedis } from '@anaquel/fixtures';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { HEAVY, heldJobs, LIGHT, openServer } from './harness';

for (const driver of ['embedded', 'bullmq']) {
  describe.skipIf(driver === 'bullmq' && !findRedis())(`the ${driver} driver`, () => {
    let redis: Awaited<ReturnType<typeof startRedis>> | undefined;
    let botId = 0;
    const open = (heavyAtOnce: number) => openServer(redis?.url, ++botId, heavyAtOnce);

    beforeAll(async () => {
      if (driver === 'bullmq') redis = await startRedis();
    });
    afterAll(() => redis?.stop());

    it('hands over the whole job, once however many ask, and gives each its result', async () => {
      const { run, started, ends, end } = await open(2);
      run(LIGHT, '1-0', 'ñ «x»');
      run(LIGHT, '1-0');
      await end('1-0');
      await expect.poll(() => ends).toEqual(Array(2).fill(['1-0', 'done']));
      expect(started).toEqual([{ id: '1-0', text: 'ñ «x»' }]);
    });

    it("leaves trying again to the job's owner", async () => {
      const { run, started, ends, end } = await open(1);
      run(HEAVY, '1-0');
      await end('1-0', new Error('Broken'));
      await expect.poll(() => ends).toEqual([['1-0', 'lost: Broken']]);
      run(HEAVY, '1-1');
      await end('1-1');
      expect(started.map(({ id }) => id)).toEqual(['1-0', '1-1']);
    });

    it('runs as many jobs at once as it says it can, of each type apart', async () => {
      const { jobs, run, started } = await open(3);
      const types = [HEAVY, LIGHT].flatMap((type) => Array(jobs.capacity(type)).fill(type));
      types.forEach((type, index) => run(type, `${index}-0`));
      await expect.poll(() => started.length).toBe(7);
      expect(await jobs.runners(HEAVY)).toEqual([{ name: 'server', concurrency: 3 }]);
    });

    it('still runs one type when another is left to workers', async () => {
      const { jobs, run, ends, end } = await open(0);
      expect([jobs.capacity(HEAVY), await jobs.runners(HEAVY)]).toEqual([0, []]);
      run(LIGHT, '1-0');
      await end('1-0');
      await expect.poll(() => ends).toEqual([['1-0', 'done']]);
    });

    it('cuts off running jobs when it closes, and reports nothing after', async () => {
      const { jobs, run, started, ends, aborted } = await open(1);
      run(HEAVY, '1-0');
      await expect.poll(() => started.length).toBe(1);
      await jobs.close();
      await new Promise(setImmediate);
      expect([aborted, ends]).toEqual([['1-0'], []]);
    });
  });
}

it('refuses a second handler for a name', () => {
  expect(() => heldJobs(1).jobs.handle(HEAVY, 1, async () => '')).toThrow('two handlers');
});
