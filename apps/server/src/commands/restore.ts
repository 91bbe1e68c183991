import {
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import { isBackup, unpack, withStage } from '@anaquel/admin';
import { CATALOG_FILE } from '@anaquel/catalog';
import { INBOX } from '@anaquel/ingest';
import {
  DataFolder,
  databaseFault,
  loadSettings,
  messageOf,
  OwnerError,
  SECRETS_FILE,
  snapshotPath,
  STATE_FILE,
  StateDatabase,
  tryLockDataFolder,
} from '@anaquel/platform';
import { stateSchemas } from '../app.module';
import { checkPermissions } from '../open-data-folder';

/** Leaves a checked, migrated state.db in `stage`, and whatever else the backup holds. */
async function prepare(file: string, stage: string): Promise<void> {
  const staged = join(stage, STATE_FILE);
  let fault: string | null = null;
  if (await isBackup(file)) await unpack(file, stage).catch((error: unknown) => (fault = messageOf(error)));
  else copyFileSync(file, staged);
  fault ??= databaseFault(staged, { schemas: stateSchemas });
  if (fault) throw new OwnerError(`${file} cannot be restored: ${fault}. Nothing was changed.`);
  await (await StateDatabase.open(new DataFolder({ DATA_DIR: stage }), stateSchemas)).close();
}

/** Returns where the files that were replaced are kept, if there were any. */
function moveIn(stage: string, folder: DataFolder): string | null {
  const hasInbox = existsSync(join(stage, INBOX));
  if (hasInbox) cpSync(join(stage, INBOX), folder.path(INBOX), { recursive: true, force: false });

  const incoming = [STATE_FILE, SECRETS_FILE].filter((name) => existsSync(join(stage, name)));
  const present = readdirSync(folder.root);
  // The catalogue's book ids came from the state that is being replaced.
  for (const name of present) if (name.startsWith(CATALOG_FILE)) rmSync(folder.path(name));

  const replaced = present.filter((name) => incoming.some((prefix) => name.startsWith(prefix)));
  const kept = replaced.length > 0 ? snapshotPath(folder, 'before-restore') : null;
  if (kept) {
    mkdirSync(kept);
    for (const name of replaced) renameSync(folder.path(name), join(kept, name));
  }
  for (const name of incoming) renameSync(join(stage, name), folder.path(name));
  return kept;
}

export async function restore(file: string): Promise<void> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new OwnerError(`There is no file at ${file}.`);
  const folder = new DataFolder(loadSettings());
  checkPermissions(folder);
  if (!tryLockDataFolder(folder))
    throw new OwnerError(`Anaquel is using ${folder.root}. Stop it, then restore.`);

  // On the data folder's own disk, so that moving out of it is atomic.
  await withStage(folder.root, async (stage) => {
    await prepare(file, stage);
    const kept = moveIn(stage, folder);
    console.log(`Restored into ${folder.root}. The catalogue is rebuilt at the next start.`);
    if (kept) console.log(`What was there before is in ${kept}.`);
  });
}
