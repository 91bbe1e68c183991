import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { laneOf } from '@anaquel/files';
import { CALIBRE_DATABASE } from '../ids';

export interface Probe {
  /** Differs when another disk is at the path, or none. */
  disk: string;
  /** Differs when Calibre's database, or the folder's list of entries, may. */
  contents: string;
}

function statOf(path: string): Promise<Probe> {
  return stat(path).then(
    ({ dev, ino, size, mtimeMs }) => ({ disk: `${dev} ${ino}`, contents: `${size} ${mtimeMs}` }),
    ({ code }: NodeJS.ErrnoException) => ({ disk: code ?? '', contents: '' }),
  );
}

/** A cheap sign of a library's state. Null if its mount hangs. */
export function probe(root: string): Promise<Probe | null> {
  return laneOf(root)
    .run(async () => {
      const database = await statOf(join(root, CALIBRE_DATABASE));
      if (!database.contents) return statOf(root);
      const wal = await statOf(join(root, `${CALIBRE_DATABASE}-wal`));
      return { disk: database.disk, contents: `${database.contents} ${wal.contents}` };
    })
    .catch(() => null);
}
