import { opendir } from 'node:fs/promises';
import { laneOf, UnresponsiveLibrary } from '@anaquel/files';
import { OwnerError } from '@anaquel/platform';
import pTimeout from 'p-timeout';
import { unavailable } from '../outages';
import type { ServedLibrary } from './served-library';

const PATIENCE_MS = 1000;

function faultOf(root: string): Promise<string | null> {
  const opened = laneOf(root)
    .run(async () => (await opendir(root)).close())
    .then(
      () => null,
      (error: unknown) => (error instanceof UnresponsiveLibrary ? null : unavailable(root, error).message),
    );
  return pTimeout(opened, { milliseconds: PATIENCE_MS, fallback: () => null });
}

/** Refuses a start with nothing to serve. A path that has worked before is a disk that is away, not a typo. */
export async function checkPaths(libraries: readonly ServedLibrary[], dataFolder: string): Promise<void> {
  if (libraries.some(({ row }) => row.root === dataFolder)) {
    throw new OwnerError(`${dataFolder} cannot be both a library and the data folder. Set another DATA_DIR.`);
  }
  if (libraries.some(({ stored }) => stored)) return;
  const faults = await Promise.all(libraries.map(({ row }) => faultOf(row.root)));
  if (faults.every(Boolean)) throw new OwnerError(faults.join('\n'));
}
