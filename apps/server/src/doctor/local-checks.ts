import { constants, existsSync } from 'node:fs';
import { access, readdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { CATALOG_FILE } from '@anaquel/catalog';
import { CALIBRE_DATABASE } from '@anaquel/ingest';
import {
  type DataFolder,
  databaseFault,
  howToRestore,
  messageOf,
  Secrets,
  SECRETS_FILE,
  type Settings,
  STATE_FILE,
} from '@anaquel/platform';
import pTimeout from 'p-timeout';
import { stateSchemas } from '../app.module';
import { librariesInUse } from '../libraries-in-use';
import { checkStateIsNotLost } from '../open-data-folder';
import { failure, type Finding, ok, PATIENCE_MS, warning } from './finding';

const FULL_MB = 6;
const LOW_SPACE_MB = 500;

export function checkTimeZone(): Finding | undefined {
  const { TZ } = process.env;
  // For a name that it does not know, Node has none, and keeps the time of UTC.
  const known: string | undefined = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!TZ || /^(:|UTC0$)/.test(TZ) || (known && known !== 'Etc/Unknown')) return undefined;
  return failure(
    `TZ is "${TZ}", which is no time zone`,
    'Use a name such as Europe/Madrid, with its capitals.',
  );
}

export function* checkDataFolder(folder: DataFolder): Generator<Finding> {
  const freeMb = Math.floor(folder.freeBytes() / 1e6);
  const text = `${folder.root} has ${freeMb.toLocaleString('en')} MB free`;
  const fix = 'Free some space, or move DATA_DIR.';
  if (freeMb < FULL_MB) yield failure(`The disk is full: ${text}`, fix);
  else yield freeMb < LOW_SPACE_MB ? warning(text, fix) : ok(text);
  // Reading them throws if they are damaged.
  if (existsSync(folder.path(SECRETS_FILE))) new Secrets(folder, {});
}

export function* checkDatabases(folder: DataFolder): Generator<Finding> {
  checkStateIsNotLost(folder);
  const databases = [
    { name: STATE_FILE, schemas: stateSchemas, fix: () => howToRestore(folder) },
    {
      name: CATALOG_FILE,
      check: 'quick_check' as const,
      fix: () => 'Stop Anaquel and delete it. It is rebuilt at the next start, and nothing is lost.',
    },
  ];
  for (const { name, fix, ...expected } of databases) {
    const exists = existsSync(folder.path(name));
    const fault = exists && databaseFault(folder.path(name), expected);
    yield fault
      ? failure(`${name}: ${fault}`, fix())
      : ok(`${name} ${exists ? 'is sound' : 'is made at the first start'}`);
  }
}

export async function* checkBackupFolder({ BACKUP_DIR }: Settings): AsyncGenerator<Finding, void, void> {
  if (!BACKUP_DIR) return yield warning('None are made', 'Set BACKUP_DIR to a folder on another disk.');
  // The folder itself is made with the first backup.
  const canWrite = access(BACKUP_DIR, constants.W_OK).catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' ? access(dirname(BACKUP_DIR), constants.W_OK) : Promise.reject(error),
  );
  yield await pTimeout(canWrite, { milliseconds: PATIENCE_MS }).then(
    () => ok(`${BACKUP_DIR} can be written`),
    (error: unknown) =>
      failure(
        `${BACKUP_DIR} cannot be written (${messageOf(error)})`,
        'Mount its disk, or correct BACKUP_DIR.',
      ),
  );
}

async function checkLibrary(root: string): Promise<Finding> {
  const names = await pTimeout(
    readdir(root).catch((error: Error) => error),
    { milliseconds: PATIENCE_MS, message: false },
  );
  if (!names) return failure(`${root} does not answer`, 'Mount its disk or share again.');
  if (names instanceof Error) {
    const fix = 'Correct LIBRARY_PATH, mount the disk, or let this user read the folder.';
    return failure(`${root} cannot be read (${messageOf(names)})`, fix);
  }
  if (names.length === 0) return failure(`${root} is empty`, 'Mount its disk, or correct LIBRARY_PATH.');
  return ok(`${root} is ${names.includes(CALIBRE_DATABASE) ? 'a Calibre library' : 'a readable folder'}`);
}

export async function* checkLibraries(folder: DataFolder, settings: Settings): AsyncGenerator<Finding> {
  const roots = librariesInUse(folder, settings);
  if (roots.length === 0)
    yield warning('Only the built-in sample is served', 'Set LIBRARY_PATH to your books.');
  yield* await Promise.all(roots.map(checkLibrary));
}
