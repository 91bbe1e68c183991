import { callRunningServer, type DataFolder } from '@anaquel/platform';
import { failure, ok, patiently } from './finding';

export const SERVER_FINDINGS = {
  running: ok('Running'),
  stopped: ok('Stopped'),
  silent: failure(
    'It holds its port and does not answer',
    'If it was suspended with Ctrl+Z, resume it with "fg". Otherwise end it and start it again.',
  ),
};

/** Asks over HTTP, because trying the data folder's lock could turn away a server that is starting. */
export async function serverState(folder: DataFolder): Promise<keyof typeof SERVER_FINDINGS> {
  const asked = callRunningServer(folder, 'GET', '/api/me').then(
    () => 'running' as const,
    () => 'stopped' as const,
  );
  return (await patiently(asked)) ?? 'silent';
}
