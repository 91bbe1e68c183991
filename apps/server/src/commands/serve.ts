import type { AddressInfo } from 'node:net';
import { delimiter } from 'node:path';
import {
  DataFolder,
  loadSettings,
  OwnerError,
  recordRunningServer,
  Secrets,
  ServerAddress,
  tryLockDataFolder,
} from '@anaquel/platform';
import { Logger } from '@nestjs/common';
import { createHttpApp } from '../http/create-http-app';

export async function serve(libraries: string[]): Promise<void> {
  const settings = loadSettings(libraries.length > 0 ? { LIBRARY_PATH: libraries.join(delimiter) } : {});
  const folder = new DataFolder(settings);
  if (!tryLockDataFolder(folder)) {
    throw new OwnerError(`Another Anaquel is using ${folder.root}. Stop it, or set another DATA_DIR.`);
  }

  const app = await createHttpApp(settings);
  await app.listen(settings.PORT, settings.HOST);
  const address = app.get(ServerAddress);
  address.markListening((app.getHttpServer().address() as AddressInfo).port);
  recordRunningServer(folder, { url: address.local, adminToken: app.get(Secrets).adminToken });
  new Logger('Server').log(`Listening on ${address.local}`);

  const stop = (): void => void app.close().then(() => process.exit(0));
  process.once('SIGTERM', stop).once('SIGINT', stop);
}
