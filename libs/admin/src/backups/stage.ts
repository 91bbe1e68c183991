import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { DataFolder } from '@anaquel/platform';

const PREFIX = 'anaquel-stage-';
const ABANDONED_AFTER_MS = 86_400_000;

/** Runs `work` with an empty folder inside `parent`. */
export async function withStage(parent: string, work: (stage: string) => Promise<void>): Promise<void> {
  const stage = mkdtempSync(join(parent, PREFIX));
  try {
    await work(stage);
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}

/** Those of a process that was killed. */
export function removeAbandonedStages(folder: DataFolder): void {
  for (const name of readdirSync(folder.root).filter((found) => found.startsWith(PREFIX))) {
    const path = folder.path(name);
    if (Date.now() - statSync(path).mtimeMs > ABANDONED_AFTER_MS) rmSync(path, { recursive: true });
  }
}
