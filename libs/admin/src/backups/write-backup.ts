import { copyFileSync, existsSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { INBOX } from '@anaquel/ingest';
import {
  copySoundDatabase,
  type DataFolder,
  readDatabase,
  SECRETS_FILE,
  STATE_FILE,
  syncFile,
} from '@anaquel/platform';
import { checkBackup, pack } from './archive';
import { withStage } from './stage';

const SPARE_BYTES = 10_000_000;

/** Without its `-shm` file nobody has the database open, and SQLite cannot make one in a read-only folder. */
function readableState(folder: DataFolder, stage: string): string {
  const file = folder.path(STATE_FILE);
  if (folder.isWritable() || existsSync(`${file}-shm`)) return file;
  const copy = join(stage, 'original.db');
  for (const suffix of ['', '-wal'])
    if (existsSync(file + suffix)) copyFileSync(file + suffix, copy + suffix);
  return copy;
}

/** Only reads the data folder. An earlier file is replaced only by a backup that has been read back whole. */
export async function writeBackup(folder: DataFolder, file: string): Promise<void> {
  const draft = `${file}.${process.pid}.part`;
  // The system's temporary folder may be small or held in memory, so it comes second.
  const hasRoom =
    folder.isWritable() && folder.freeBytes() > 2 * statSync(folder.path(STATE_FILE)).size + SPARE_BYTES;
  await withStage(hasRoom ? folder.root : tmpdir(), async (stage) => {
    readDatabase(readableState(folder, stage), (sql) => copySoundDatabase(sql, join(stage, STATE_FILE)));
    if (existsSync(folder.path(SECRETS_FILE)))
      copyFileSync(folder.path(SECRETS_FILE), join(stage, SECRETS_FILE));
    if (existsSync(folder.path(INBOX))) symlinkSync(folder.path(INBOX), join(stage, INBOX), 'junction');
    await pack(stage, draft);
    syncFile(draft);
    await checkBackup(draft);
    renameSync(draft, file);
  }).finally(() => rmSync(draft, { force: true }));
}
