import { expect } from 'vitest';
import type { Job, Lane, Outcome, RunJob } from '../src/queue/job';
import { openQueue } from '../src/queue/open-queue';

export const SENT: Outcome = { kind: 'sent', uploadedBytes: 0, stored: null };

export function jobOf(id: string, lane: Lane): Job {
  return {
    id,
    lane,
    to: { chatId: -7, threadId: 3 },
    task: { kind: 'cached', fileId: 'f', caption: 'ñ «x»' },
  };
}

/** A consumer whose jobs run until the test ends them. */
export function heldJobs() {
  const started: Job[] = [];
  const aborted: string[] = [];
  const enders = new Map<string, (outcome: Outcome) => void>();
  const run: RunJob = (job, signal) =>
    new Promise((resolve) => {
      started.push(job);
      enders.set(job.id, resolve);
      signal.addEventListener('abort', () => {
        if (enders.has(job.id)) aborted.push(job.id);
        resolve({ kind: 'released' });
      });
    });
  async function end(id: string, outcome: Outcome) {
    await expect.poll(() => enders.has(id)).toBe(true);
    enders.get(id)!(outcome);
    enders.delete(id);
  }
  return { run, started, aborted, end };
}

/** An open queue, with a listener that takes notes and wants the jobs in `wanted` back. */
export async function openHarness(
  url: string | undefined,
  botId: number,
  uploads: number,
  wanted: string[] = [],
) {
  const jobs = heldJobs();
  const outcomes: [string, Outcome][] = [];
  const faults: (string | null)[] = [];
  const queue = await openQueue(
    { REDIS_URL: url, UPLOAD_CONCURRENCY: uploads, TELEGRAM_BOT_TOKEN: `${botId}:unused` },
    jobs.run,
    {
      adopt: (id) => wanted.includes(id) && !outcomes.some(([done]) => done === id),
      finished: (id, outcome) => void outcomes.push([id, outcome]),
      changed: (fault) => void faults.push(fault),
    },
  );
  await expect.poll(() => queue.capacity('light')).toBeGreaterThan(0);
  queue.setBusy(true);
  return { ...jobs, queue, outcomes, faults };
}

export type Harness = Awaited<ReturnType<typeof openHarness>>;
