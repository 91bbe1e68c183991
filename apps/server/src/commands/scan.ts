import { setTimeout } from 'node:timers/promises';
import type { IngestStatus } from '@anaquel/contracts';
import { describeScan, IngestModule, Scans, showProgress } from '@anaquel/ingest';
import {
  callRunningServer,
  createLogger,
  type DataFolder,
  loadSettings,
  PlatformModule,
  type Settings,
  tryLockDataFolder,
} from '@anaquel/platform';
import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { stateSchemas } from '../app.module';
import { librariesInUse } from '../libraries-in-use';
import { openDataFolder } from '../open-data-folder';

const POLL_MS = 200;

@Module({})
class ScanModule {}

async function scanInServer(folder: DataFolder): Promise<IngestStatus> {
  let status = await callRunningServer<IngestStatus>(folder, 'POST', '/api/admin/scans');
  const hideProgress = showProgress(() => status.scan, console.log);
  while (status.scanning) {
    await setTimeout(POLL_MS);
    status = await callRunningServer<IngestStatus>(folder, 'GET', '/api/admin/status');
  }
  hideProgress();
  return status;
}

async function scanHere(folder: DataFolder, given: Settings): Promise<IngestStatus> {
  const settings: Settings = { ...given, LIBRARY_PATH: librariesInUse(folder, given), LOG_LEVEL: 'error' };
  const imports = [PlatformModule.forRoot(settings, stateSchemas), IngestModule];
  const app = await NestFactory.createApplicationContext(
    { module: ScanModule, imports },
    { logger: await createLogger(settings), abortOnError: false },
  );
  try {
    const scans = app.get(Scans);
    await scans.request();
    return scans.status();
  } finally {
    await app.close();
  }
}

/** Fails if a library is offline or could not be scanned, so that a script can tell. */
export async function scan(): Promise<void> {
  const settings = loadSettings();
  const folder = openDataFolder(settings);
  const { libraries } = await (tryLockDataFolder(folder) ? scanHere(folder, settings) : scanInServer(folder));
  for (const { name, state, books, problem, lacksBookFolders, lastScan } of libraries) {
    if (problem && !lacksBookFolders)
      console.error(`${name} ${state === 'offline' ? 'is offline' : 'was not scanned'}. ${problem}`);
    else if (lastScan) console.log(describeScan(name, books, lastScan));
    if (lacksBookFolders) console.error(problem);
  }
  process.exit(libraries.some(({ problem }) => problem) ? 1 : 0);
}
