import { createHmac } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import type { ProblemDetails } from '@anaquel/contracts';
import { OwnerError } from '../owner-error';
import type { DataFolder } from './data-folder';
import { randomToken } from './secrets';

export const RUNNING_SERVER_FILE = 'server.json';
/** `/healthz` answers this header with the same one, holding `proofFor` its value. */
export const CHALLENGE_HEADER = 'anaquel-challenge';
const PATIENCE_MS = 10_000;

interface RunningServer {
  url: string;
  adminToken: string;
  proofKey: string;
}

let ownProofKey: string | undefined;

/** Shows that this process is the one that wrote `server.json`. */
export function proofFor(challenge: string, key = (ownProofKey ??= randomToken())): string {
  return createHmac('sha256', key).update(challenge).digest('base64url');
}

/** Lets commands such as `anaquel scan` find the server that holds the lock, whatever their own settings. */
export function recordRunningServer(folder: DataFolder, url: string, adminToken: string): void {
  const server: RunningServer = { url, adminToken, proofKey: (ownProofKey ??= randomToken()) };
  writeFileSync(folder.path(RUNNING_SERVER_FILE), JSON.stringify(server), { mode: 0o600 });
}

/**
 * The folder's server, if it is what answers at `url`, by default its own address: after a stop, any program
 * may have taken its port. Rejects when nothing answers.
 */
export async function findRunningServer(folder: DataFolder, url?: string): Promise<RunningServer | null> {
  const server = JSON.parse(readFileSync(folder.path(RUNNING_SERVER_FILE), 'utf8')) as RunningServer;
  const challenge = randomToken();
  const { headers } = await fetch(`${url ?? server.url}/healthz`, {
    method: 'HEAD',
    headers: { [CHALLENGE_HEADER]: challenge, 'ngrok-skip-browser-warning': '1' },
    redirect: 'manual',
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  return headers.get(CHALLENGE_HEADER) === proofFor(challenge, server.proofKey) ? server : null;
}

/** Calls an admin route of the server that holds the data folder's lock. */
export async function callRunningServer<Answer>(
  folder: DataFolder,
  method: string,
  path: string,
): Promise<Answer> {
  const response = await findRunningServer(folder)
    .then(
      (server) =>
        server &&
        fetch(server.url + path, { method, headers: { authorization: `Bearer ${server.adminToken}` } }),
    )
    .catch(() => null);
  if (!response) {
    throw new OwnerError(
      `Another Anaquel is using ${folder.root} and does not answer yet. Try again shortly.`,
    );
  }
  const text = await response.text();
  const body: unknown = text ? JSON.parse(text) : undefined;
  if (!response.ok) throw new OwnerError((body as ProblemDetails).detail);
  return body as Answer;
}
