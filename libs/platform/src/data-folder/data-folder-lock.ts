import Database from 'better-sqlite3';
import type { DataFolder } from './data-folder';

export const LOCK_FILE = 'lock';

export interface DataFolderLock {
  release(): void;
}

/** Keeps each lock's connection from being collected, which would release it. */
const held = new Set<Database.Database>();

/**
 * Takes the data folder's lock, or returns null when another process has it.
 * It is SQLite's file lock, which the system releases however the process ends, so it is never stale.
 */
export function tryLockDataFolder(folder: DataFolder, waitMs = 0): DataFolderLock | null {
  const connection = new Database(folder.path(LOCK_FILE), { timeout: waitMs });
  try {
    connection.pragma('journal_mode = MEMORY');
    connection.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    connection.close();
    if (error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY') return null;
    throw error;
  }
  held.add(connection);
  return {
    release() {
      held.delete(connection);
      connection.close();
    },
  };
}
