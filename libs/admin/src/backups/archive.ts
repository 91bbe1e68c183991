import { readdirSync } from 'node:fs';
import { INBOX } from '@anaquel/ingest';
import { SECRETS_FILE, STATE_FILE } from '@anaquel/platform';
import { create, extract, list, type ReadEntry } from 'tar';

/** What a backup holds. Everything else in the data folder can be made again. */
const BACKED_UP = [STATE_FILE, SECRETS_FILE, INBOX];

export async function pack(stage: string, file: string): Promise<void> {
  await create(
    { file, cwd: stage, gzip: true, follow: true, portable: true, strict: true, mode: 0o600 },
    readdirSync(stage).filter((name) => BACKED_UP.includes(name)),
  );
}

export async function unpack(file: string, stage: string): Promise<void> {
  await extract({
    file,
    cwd: stage,
    strict: true,
    preserveOwner: false,
    filter: (path, entry) =>
      BACKED_UP.includes(path.split('/')[0]!) && ['File', 'Directory'].includes((entry as ReadEntry).type),
  });
}

/** Throws unless the whole archive can be read. */
export async function checkBackup(file: string): Promise<void> {
  await list({ file, strict: true });
}

export async function isBackup(file: string): Promise<boolean> {
  let holdsState = false;
  await list({ file, onReadEntry: ({ path }) => (holdsState ||= path === STATE_FILE) }).catch(
    () => undefined,
  );
  return holdsState;
}
