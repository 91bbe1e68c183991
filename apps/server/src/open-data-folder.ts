import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { CATALOG_FILE } from '@anaquel/catalog';
import { INBOX } from '@anaquel/ingest';
import {
  appliedMigrations,
  DataFolder,
  howToRestore,
  listSnapshots,
  LOCK_FILE,
  OwnerError,
  readDatabase,
  RUNNING_SERVER_FILE,
  SECRETS_FILE,
  type Settings,
  SNAPSHOTS_FOLDER,
  STATE_FILE,
} from '@anaquel/platform';

const MUST_BE_WRITABLE = [
  ...[STATE_FILE, CATALOG_FILE].flatMap((name) => [name, `${name}-wal`, `${name}-shm`]),
  ...[LOCK_FILE, RUNNING_SERVER_FILE, SNAPSHOTS_FOLDER, INBOX],
];

/** One run with `sudo` is enough to leave such files behind. */
export function checkPermissions(folder: DataFolder): void {
  for (const name of [SECRETS_FILE, ...MUST_BE_WRITABLE]) {
    const path = folder.path(name);
    try {
      if (existsSync(path)) accessSync(path, constants.R_OK | (name === SECRETS_FILE ? 0 : constants.W_OK));
    } catch {
      const [owner, user] = [statSync(path).uid, process.getuid?.() ?? 0];
      throw new OwnerError(
        owner === user
          ? `Cannot write to ${path}. Allow it with: chmod -R u+rw "${folder.root}"`
          : `${path} belongs to ${owner === 0 ? 'root' : `user ${owner}`}, so Anaquel has no permission to use it. ` +
              `Hand the data folder back with: sudo chown -R ${user} "${folder.root}"`,
      );
    }
  }
}

function holdsTables(file: string): boolean {
  // Opening an empty database would delete its log.
  if (!statSync(file, { throwIfNoEntry: false })?.size) return false;
  try {
    return readDatabase(file, appliedMigrations).length > 0;
  } catch {
    // Whoever opens it next says that it is damaged.
    return true;
  }
}

/** A new state.db in a used folder would drop every reader, limit and hidden book without a word. */
export function checkStateIsNotLost(folder: DataFolder): void {
  const file = folder.path(STATE_FILE);
  if (holdsTables(file)) return;
  const wasUsed =
    existsSync(folder.path(RUNNING_SERVER_FILE)) ||
    listSnapshots(folder).length > 0 ||
    holdsTables(folder.path(CATALOG_FILE));
  if (!wasUsed) return;
  throw new OwnerError(
    [
      `${file} is ${existsSync(file) ? 'empty' : 'missing'}, though this data folder has been used. It held the readers, their limits and shelves.`,
      howToRestore(folder),
      'To start afresh, move everything out of that folder, or set another DATA_DIR.',
    ].join('\n'),
  );
}

/** For commands that open the databases. */
export function openDataFolder(settings: Settings): DataFolder {
  const folder = new DataFolder(settings);
  checkPermissions(folder);
  checkStateIsNotLost(folder);
  return folder;
}
