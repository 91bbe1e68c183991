import { channel } from 'node:diagnostics_channel';
import {
  DataDisk,
  loadSettings,
  OwnerError,
  recordRunningServer,
  Secrets,
  ServerAddress,
  Shutdown,
  tryLockDataFolder,
} from '@anaquel/platform';
import { Logger } from '@nestjs/common';
import { createHttpApp } from '../http/create-http-app';
import { releaseMemoryWhenIdle } from '../lifecycle/release-memory';
import { STARTED_CHANNEL } from '../lifecycle/started-channel';
import { stopOnSignal } from '../lifecycle/stop-on-signal';
import { openDataFolder } from '../open-data-folder';

/** `doctor` takes the lock for a moment, to see whether a server has it. */
const LOCK_WAIT_MS = 250;

export async function serve(libraries: string[]): Promise<void> {
  const settings = loadSettings(libraries);
  const folder = openDataFolder(settings);
  if (!tryLockDataFolder(folder, LOCK_WAIT_MS)) {
    throw new OwnerError(`Another Anaquel is using ${folder.root}. Stop it, or set another DATA_DIR.`);
  }

  const app = await createHttpApp(settings);
  await app.init();
  const address = app.get(ServerAddress);
  recordRunningServer(folder, address.local, app.get(Secrets).adminToken);
  void app.get(DataDisk).keepReserve();
  const logger = new Logger('Server');
  logger.log(`Listening on ${address.local}, with its data in ${folder.root}`);

  // One failed background task should not take the library away from every reader.
  process.on('unhandledRejection', (error) => logger.error(error));
  stopOnSignal(() => {
    app.get(Shutdown).begin();
    return app.close();
  }, settings.SHUTDOWN_SECONDS);
  releaseMemoryWhenIdle();
  channel(STARTED_CHANNEL).publish({});
}
