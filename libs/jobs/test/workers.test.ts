import { findRedis, startRedis } from '@anaquel/fixtures';
import { Redis } from 'ioredis';
import { afterEach, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { HEAVY, heldJobs, LIGHT, openServer } from './harness';

const RELEASED = 'lost: The job was released';

describe.skipIf(!findRedis())('BullMQ with a worker elsewhere', () => {
  let redis: Awaited<ReturnType<typeof startRedis>>;
  beforeEach(async () => void (redis = await startRedis()));
  afterEach(() => redis.stop());

  async function startJob() {
    const server = await openServer(redis.url, 1, 0);
    const worker = heldJobs(2, 0);
    const stop = await worker.jobs.startWorker({ url: redis.url, botId: 1 }, 'attic');
    onTestFinished(() => stop(0));
    await expect.poll(() => server.jobs.capacity(HEAVY)).toBe(2);
    server.run(HEAVY, '1-0');
    await expect.poll(() => worker.started.length).toBe(1);
    return { server, worker, stop };
  }

  function connect() {
    const client = new Redis(redis.url).on('error', () => undefined);
    onTestFinished(() => client.disconnect());
    return client;
  }

  it('lists the worker, and gets its job back when it stops', async () => {
    const { server, stop } = await startJob();
    expect(await server.jobs.runners(HEAVY)).toEqual([{ name: 'attic', concurrency: 2 }]);
    await stop(0);
    await expect.poll(() => server.ends).toEqual([['1-0', RELEASED]]);
    await expect.poll(() => server.jobs.capacity(HEAVY)).toBe(0);
  });

  it('hears a result that came while Redis was dead, though Redis returns empty', async () => {
    const { server, worker } = await startJob();
    await redis.kill();
    await expect.poll(() => server.faults.at(-1)).toMatch(/ECONNREFUSED/);
    expect(server.jobs.capacity(LIGHT)).toBe(0);
    await worker.end('1-0');
    await redis.start();
    await expect.poll(() => server.ends).toEqual([['1-0', 'done']]);

    await expect.poll(() => server.jobs.capacity(HEAVY)).toBe(2);
    server.run(HEAVY, '2-0');
    await worker.end('2-0');
    await expect.poll(() => server.ends.length).toBe(2);
  });

  it('hears a result that came while the server was stopped, and then leaves nothing in Redis', async () => {
    const { server, worker, stop } = await startJob();
    await server.jobs.close();
    await worker.end('1-0');
    await stop(5000);
    const next = await openServer(redis.url, 1, 0);
    await expect.poll(() => next.ends).toEqual([['1-0', 'done']]);
    const client = connect();
    await expect.poll(() => client.keys('*1-0*')).toEqual([]);
  });

  it('finds a running job again when both the server and Redis have restarted', async () => {
    const { server, worker } = await startJob();
    await server.jobs.close();
    await connect().flushall();
    const next = await openServer(redis.url, 1, 0);
    await worker.end('1-0');
    await expect.poll(() => next.ends).toEqual([['1-0', 'done']]);
  });

  it('keeps a running job through a wipe, and releases one that the wipe took', async () => {
    const { server, worker } = await startJob();
    const client = connect();
    server.run(HEAVY, '2-0');
    server.run(HEAVY, '3-0');
    await expect.poll(() => worker.started.length).toBe(2);
    await expect.poll(() => client.exists('anaquel:1:heavy:3-0')).toBe(1);
    await client.flushall();
    await expect.poll(() => server.ends).toEqual([['3-0', RELEASED]]);
    await worker.end('1-0');
    await expect.poll(() => server.ends.at(-1)).toEqual(['1-0', 'done']);
  });
});
