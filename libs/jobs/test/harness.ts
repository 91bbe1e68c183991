import { expect, onTestFinished } from 'vitest';
import { type JobLost, Jobs, JobType } from '../src';

export const LIGHT = new JobType<{ id: string; text?: string }, string>('light');
export const HEAVY = new JobType<{ id: string }, string>('heavy');

/** Handlers whose jobs run until the test ends them. */
export function heldJobs(heavyAtOnce: number, lightAtOnce = 4) {
  const jobs = new Jobs();
  const started: { id: string }[] = [];
  const aborted: string[] = [];
  const enders = new Map<string, (result: string | Promise<string>) => void>();
  const hold = (data: { id: string }, signal: AbortSignal) =>
    new Promise<string>((resolve, reject) => {
      started.push(data);
      enders.set(data.id, resolve);
      signal.addEventListener('abort', () => {
        if (enders.has(data.id)) aborted.push(data.id);
        reject(signal.reason);
      });
    });
  if (lightAtOnce > 0) jobs.handle(LIGHT, lightAtOnce, hold);
  jobs.handle(HEAVY, heavyAtOnce, hold);
  async function end(id: string, result: string | Error = 'done') {
    await expect.poll(() => enders.has(id)).toBe(true);
    enders.get(id)!(result instanceof Error ? Promise.reject(result) : result);
    enders.delete(id);
  }
  return { jobs, started, aborted, end };
}

/** A server's started jobs, with notes of how each ended. */
export async function openServer(url: string | undefined, botId: number, heavyAtOnce: number) {
  const held = heldJobs(heavyAtOnce);
  const { jobs } = held;
  const ends: [string, unknown][] = [];
  const faults: (string | null)[] = [];
  const note = (id: string, result: Promise<unknown>) =>
    void result.catch((error: JobLost) => `lost: ${error.message}`).then((end) => ends.push([id, end]));
  jobs.on('changed', (fault) => faults.push(fault)).on('resumed', (_, id, result) => note(id, result));
  await jobs.start(url ? { url, botId } : null);
  onTestFinished(() => jobs.close());
  await expect.poll(() => jobs.capacity(LIGHT)).toBeGreaterThan(0);
  const run = (type: typeof LIGHT, id: string, text?: string) => note(id, jobs.run(type, id, { id, text }));
  return { ...held, ends, faults, run };
}
