import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { INBOX } from '@anaquel/ingest';
import { type DataFolder, SECRETS_FILE, STATE_FILE } from '@anaquel/platform';
import { create, extract, list, type ReadEntry } from 'tar';

/** What a backup holds. Everything else in the data folder can be made again. */
const BACKED_UP = [STATE_FILE, SECRETS_FILE, INBOX];

/** Runs `work` with an empty folder on the data folder's own disk, so that moving out of it is atomic. */
export async function withStage(folder: DataFolder, work: (stage: string) => Promise<void>): Promise<void> {
  const stage = mkdtempSync(folder.path('staging-'));
  try {
    await work(stage);
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}

export async function pack(stage: string, file: string): Promise<void> {
  await create(
    { file, cwd: stage, gzip: true, follow: true, portable: true, strict: true, mode: 0o600 },
    readdirSync(stage),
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

export async function isBackup(file: string): Promise<boolean> {
  let holdsState = false;
  await list({ file, onReadEntry: ({ path }) => (holdsState ||= path === STATE_FILE) }).catch(
    () => undefined,
  );
  return holdsState;
}
