import { lastServedRoots } from '@anaquel/ingest';
import type { DataFolder, Settings } from '@anaquel/platform';

/** For commands that take no paths. The server may have been given its own on the command line. */
export function librariesInUse(folder: DataFolder, { LIBRARY_PATH }: Settings): string[] {
  return LIBRARY_PATH.length > 0 ? LIBRARY_PATH : lastServedRoots(folder);
}
