import { findRedis, startRedis } from '@anaquel/fixtures';
import { Redis } from 'ioredis';
import { afterEach, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { BullConsumer } from '../src/queue/bull-consumer';
import { heldJobs, jobOf, openHarness, SENT } from './queue-harness';

describe.skipIf(!findRedis())('BullMQ with a worker elsewhere', () => {
  let redis: Awaited<ReturnType<typeof startRedis>>;
  beforeEach(async () => void (redis = await startRedis()));
  afterEach(() => redis.stop());

  async function openServer(wanted?: string[]) {
    const server = await openHarness(redis.url, 1, 0, wanted);
    onTestFinished(() => server.queue.close());
    return server;
  }

  async function startUpload() {
    const server = await openServer();
    const jobs = heldJobs();
    const address = { url: redis.url, botId: 1 };
    const worker = new BullConsumer({ address, name: 'attic', concurrency: { upload: 2 }, run: jobs.run });
    onTestFinished(() => worker.close(0));
    await expect.poll(() => server.queue.capacity('upload')).toBe(2);
    server.queue.add(jobOf('1-0', 'upload'));
    await expect.poll(() => jobs.started.length).toBe(1);
    return { server, worker, jobs };
  }

  it('lists the worker, and gets its job back when it stops', async () => {
    const { server, worker } = await startUpload();
    expect(await server.queue.workers()).toEqual([{ name: 'attic', concurrency: 2 }]);
    await worker.close(0);
    await expect.poll(() => server.outcomes).toEqual([['1-0', { kind: 'released' }]]);
    await expect.poll(() => server.queue.capacity('upload')).toBe(0);
  });

  it('hears an outcome that came while Redis was dead, though Redis returns empty', async () => {
    const { server, jobs } = await startUpload();
    await redis.kill();
    await expect.poll(() => server.faults.at(-1)).toMatch(/ECONNREFUSED/);
    expect(server.queue.capacity('light')).toBe(0);
    await jobs.end('1-0', SENT);
    await redis.start();
    await expect.poll(() => server.outcomes).toEqual([['1-0', SENT]]);

    await expect.poll(() => server.queue.capacity('upload')).toBe(2);
    server.queue.add(jobOf('2-0', 'upload'));
    await jobs.end('2-0', SENT);
    await expect.poll(() => server.outcomes.length).toBe(2);
  });

  it('hears an outcome that came while the server was stopped, and then leaves nothing in Redis', async () => {
    const { server, jobs } = await startUpload();
    await server.queue.close();
    await jobs.end('1-0', SENT);
    const next = await openServer(['1-0']);
    await expect.poll(() => next.outcomes).toEqual([['1-0', SENT]]);

    const client = new Redis(redis.url);
    onTestFinished(() => client.disconnect());
    const leftOver = async () => (await client.keys('*')).filter((key) => /reports|1-0/.test(key));
    await expect.poll(leftOver).toEqual([]);
  });

  it('keeps a running job through a wipe, and releases one that the wipe took', async () => {
    const { server, jobs } = await startUpload();
    const client = new Redis(redis.url);
    onTestFinished(() => client.disconnect());
    server.queue.add(jobOf('2-0', 'upload'));
    server.queue.add(jobOf('3-0', 'upload'));
    await expect.poll(() => jobs.started.length).toBe(2);
    await expect.poll(() => client.exists('anaquel:1:upload:3-0')).toBe(1);
    await client.flushall();
    await expect.poll(() => server.outcomes).toEqual([['3-0', { kind: 'released' }]]);
    await jobs.end('1-0', SENT);
    await expect.poll(() => server.outcomes.at(-1)).toEqual(['1-0', SENT]);
  });
});
