import { copyFileSync, existsSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { INBOX } from '@anaquel/ingest';
import {
  copyDatabase,
  DataFolder,
  loadSettings,
  OwnerError,
  readDatabase,
  SECRETS_FILE,
  STATE_FILE,
} from '@anaquel/platform';
import { isBackup, pack, withStage } from '../backup/archive';

async function checkDestination(file: string): Promise<void> {
  if (!existsSync(dirname(file))) throw new OwnerError(`The folder ${dirname(file)} does not exist.`);
  const existing = statSync(file, { throwIfNoEntry: false });
  if (existing?.isDirectory()) {
    throw new OwnerError(`${file} is a folder. Name a file, such as ${join(file, 'anaquel.tar.gz')}.`);
  }
  if (existing && !(existing.isFile() && (existing.size === 0 || (await isBackup(file))))) {
    throw new OwnerError(`${file} exists and is not a backup, so it is left alone. Choose another name.`);
  }
}

export async function backup(file: string): Promise<void> {
  const folder = new DataFolder(loadSettings());
  if (!existsSync(folder.path(STATE_FILE))) {
    throw new OwnerError(`There is nothing to back up in ${folder.root}. Set DATA_DIR as the server has it.`);
  }
  await checkDestination(file);

  // An earlier backup is replaced only by a whole one.
  const draft = `${file}.${process.pid}.part`;
  await withStage(folder, async (stage) => {
    readDatabase(folder.path(STATE_FILE), (sql) => copyDatabase(sql, join(stage, STATE_FILE)));
    if (existsSync(folder.path(SECRETS_FILE)))
      copyFileSync(folder.path(SECRETS_FILE), join(stage, SECRETS_FILE));
    if (existsSync(folder.path(INBOX))) symlinkSync(folder.path(INBOX), join(stage, INBOX), 'junction');
    await pack(stage, draft);
    const written = await open(draft, 'r+');
    await written.sync().finally(() => written.close());
    renameSync(draft, file);
  }).finally(() => rmSync(draft, { force: true }));
  console.log(`Saved ${file}. It holds the server's secrets: keep it private.`);
}
