import { existsSync, statfsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { CATALOG_FILE } from '@anaquel/catalog';
import { CALIBRE_DATABASE } from '@anaquel/ingest';
import {
  type DataFolder,
  databaseFault,
  messageOf,
  Secrets,
  SECRETS_FILE,
  type Settings,
  SNAPSHOTS_FOLDER,
  STATE_FILE,
} from '@anaquel/platform';
import { stateSchemas } from '../app.module';
import { librariesInUse } from '../libraries-in-use';
import { failure, type Finding, ok, patiently, warning } from './finding';

const LOW_SPACE_MB = 500;

export function* checkDataFolder(folder: DataFolder, settings: Settings): Generator<Finding> {
  const { bavail, bsize } = statfsSync(folder.root);
  const freeMb = Math.floor((bavail * bsize) / 1e6);
  const text = `${folder.root} is writable, with ${freeMb.toLocaleString('en')} MB free`;
  yield freeMb < LOW_SPACE_MB ? warning(text, 'Free some space, or move DATA_DIR.') : ok(text);
  if (existsSync(folder.path(SECRETS_FILE)) && new Secrets(folder, settings).adminToken.length < 16) {
    yield warning('ADMIN_TOKEN is short enough to guess', 'Use 32 random characters, or unset it.');
  }
}

export function* checkDatabases(folder: DataFolder): Generator<Finding> {
  const databases = [
    {
      name: STATE_FILE,
      schemas: stateSchemas,
      fix: `Run "anaquel restore" with a backup or a file from ${folder.path(SNAPSHOTS_FOLDER)}.`,
    },
    {
      name: CATALOG_FILE,
      fix: 'Stop Anaquel and delete it. It is rebuilt at the next start, and nothing is lost.',
    },
  ];
  for (const { name, schemas, fix } of databases) {
    const exists = existsSync(folder.path(name));
    const fault = exists && databaseFault(folder.path(name), schemas);
    yield fault
      ? failure(`${name}: ${fault}`, fix)
      : ok(`${name} ${exists ? 'is sound' : 'is made at the first start'}`);
  }
}

async function checkLibrary(root: string): Promise<Finding> {
  const names = await patiently(readdir(root).catch((error: Error) => error));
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
