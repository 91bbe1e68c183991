import { setTimeout as sleep } from 'node:timers/promises';

export type Finding = { level: 'ok'; text: string } | { level: 'warn' | 'FAIL'; text: string; fix?: string };

export function ok(text: string): Finding {
  return { level: 'ok', text };
}

/** Something that works, with less than it could. */
export function warning(text: string, fix: string): Finding {
  return { level: 'warn', text, fix };
}

/** Without a `fix`, the text holds it. */
export function failure(text: string, fix?: string): Finding {
  return { level: 'FAIL', text, fix };
}

export const PATIENCE_MS = 10_000;

/** For work that cannot be aborted. Null if it takes too long. */
export function patiently<Result>(work: Promise<Result>): Promise<Result | null> {
  return Promise.race([work, sleep(PATIENCE_MS, null)]);
}
