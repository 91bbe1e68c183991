import type { LoginLink } from '@anaquel/contracts';
import {
  callRunningServer,
  type DataFolder,
  loadSettings,
  ServerAddress,
  type Settings,
  StateDatabase,
  tryLockDataFolder,
} from '@anaquel/platform';
import { CONSOLE_OWNER, issueLoginLink, Tokens } from '@anaquel/readers';
import { stateSchemas } from '../app.module';
import { openDataFolder } from '../open-data-folder';

async function linkForNextStart(folder: DataFolder, settings: Settings): Promise<string> {
  const state = await StateDatabase.open(folder, stateSchemas);
  try {
    return issueLoginLink(new Tokens(state), new ServerAddress(settings), CONSOLE_OWNER);
  } finally {
    await state.close();
  }
}

export async function loginLink(): Promise<void> {
  const settings = loadSettings();
  const folder = openDataFolder(settings);
  const lock = tryLockDataFolder(folder);
  if (lock) {
    console.log(await linkForNextStart(folder, settings));
    console.error(`No server is using ${folder.root}. Start one within the hour, then open the link.`);
    lock.release();
  } else {
    console.log((await callRunningServer<LoginLink>(folder, 'POST', '/api/admin/login-links')).url);
  }
}
