import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isBackup, writeBackup } from '@anaquel/admin';
import {
  DataFolder,
  howToRestore,
  isDamage,
  isOutOfSpace,
  loadSettings,
  messageOf,
  OwnerError,
  STATE_FILE,
} from '@anaquel/platform';
import { checkStateIsNotLost } from '../open-data-folder';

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
  const folder = new DataFolder(loadSettings(), { readOnly: true });
  checkStateIsNotLost(folder);
  if (!existsSync(folder.path(STATE_FILE))) {
    throw new OwnerError(`There is nothing to back up in ${folder.root}. Set DATA_DIR as the server has it.`);
  }
  await checkDestination(file);
  await writeBackup(folder, file).catch((error: unknown) => {
    const failed = `No backup was made (${messageOf(error)}).`;
    if (isDamage(error))
      throw new OwnerError(`${failed} ${folder.path(STATE_FILE)} is damaged.\n${howToRestore(folder)}`);
    throw isOutOfSpace(error) ? new OwnerError(`${failed} The disk is full.`) : error;
  });
  console.log(`Saved ${file}. It holds the server's secrets: keep it private.`);
}
