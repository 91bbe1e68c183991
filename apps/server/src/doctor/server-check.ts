import { existsSync } from 'node:fs';
import { type DataFolder, findRunningServer, LOCK_FILE, tryLockDataFolder } from '@anaquel/platform';
import { failure, ok } from './finding';

export const SERVER_FINDINGS = {
  running: ok('Running'),
  stopped: ok('Stopped'),
  silent: failure(
    'It holds the data folder and does not answer',
    'Wait for a start or a scan to end. Resume it with "fg" after a Ctrl+Z. Otherwise end it and start it again.',
  ),
};

export async function serverState(folder: DataFolder): Promise<keyof typeof SERVER_FINDINGS> {
  if (!existsSync(folder.path(LOCK_FILE))) return 'stopped';
  const lock = tryLockDataFolder(folder);
  lock?.release();
  if (lock) return 'stopped';
  return (await findRunningServer(folder).catch(() => null)) ? 'running' : 'silent';
}
