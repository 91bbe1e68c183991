import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import type { ProblemDetails } from '@anaquel/contracts';
import { OwnerError } from '../owner-error';
import type { DataFolder } from './data-folder';

const RUNNING_SERVER_FILE = 'server.json';

interface RunningServer {
  url: string;
  adminToken: string;
}

/** Lets commands such as `anaquel scan` find the server that holds the lock, whatever their own settings. */
export function recordRunningServer(folder: DataFolder, server: RunningServer): void {
  writeFileSync(folder.path(RUNNING_SERVER_FILE), JSON.stringify(server), { mode: 0o600 });
}

/** Calls an admin route of the server that holds the data folder's lock. */
export async function callRunningServer<Answer>(
  folder: DataFolder,
  method: string,
  path: string,
): Promise<Answer> {
  const busy = new OwnerError(
    `Another Anaquel is using ${folder.root} and does not answer yet. Try again shortly.`,
  );
  const file = folder.path(RUNNING_SERVER_FILE);
  if (!existsSync(file)) throw busy;
  const { url, adminToken } = JSON.parse(readFileSync(file, 'utf8')) as RunningServer;
  const response = await fetch(url + path, {
    method,
    headers: { authorization: `Bearer ${adminToken}` },
  }).catch(() => {
    throw busy;
  });
  const text = await response.text();
  const body: unknown = text ? JSON.parse(text) : undefined;
  if (!response.ok) throw new OwnerError((body as ProblemDetails).detail);
  return body as Answer;
}
