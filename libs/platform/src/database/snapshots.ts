import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import type Database from 'better-sqlite3';
import { type DataFolder, STATE_FILE } from '../data-folder/data-folder';
import { checkIntegrity, databaseFault, readDatabase } from './inspect-database';

export const SNAPSHOTS_FOLDER = 'snapshots';
const KEPT = { daily: 7, 'before-migration': 3 };

/** A path in the snapshots folder, named so that it sorts by time. */
export function snapshotPath(folder: DataFolder, kind: string, stamp = new Date().toISOString()): string {
  mkdirSync(folder.path(SNAPSHOTS_FOLDER), { recursive: true, mode: 0o700 });
  return folder.path(SNAPSHOTS_FOLDER, `${kind}-${stamp.replace(/[:.]/g, '-')}`);
}

export function syncFile(file: string): void {
  const descriptor = openSync(file, 'r+');
  fsyncSync(descriptor);
  closeSync(descriptor);
}

/** One moment's copy, whatever other processes write meanwhile. It blocks, and throws if either is damaged. */
export function copySoundDatabase(sql: Database.Database, file: string): void {
  checkIntegrity(sql);
  sql.prepare('VACUUM INTO ?').run(file);
  syncFile(file);
  readDatabase(file, checkIntegrity);
}

/** Newest first. */
export function listSnapshots(folder: DataFolder): string[] {
  if (!existsSync(folder.path(SNAPSHOTS_FOLDER))) return [];
  return readdirSync(folder.path(SNAPSHOTS_FOLDER))
    .filter((name) => name.endsWith('.db'))
    .map((name) => folder.path(SNAPSHOTS_FOLDER, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs || b.localeCompare(a));
}

/** What to tell an owner whose state.db is lost or damaged. */
export function howToRestore(folder: DataFolder): string {
  const sound = listSnapshots(folder).find((file) => !databaseFault(file));
  return sound
    ? `To go back to the newest sound snapshot, stop Anaquel and run: anaquel restore "${sound}"`
    : 'To go back to a backup, stop Anaquel and run: anaquel restore FILE';
}

/** Older snapshots go only once a newer one has been found sound. */
function keep(folder: DataFolder, sql: Database.Database, kind: keyof typeof KEPT, file: string): void {
  const draft = snapshotPath(folder, 'unfinished', 'copy');
  try {
    rmSync(draft, { force: true });
    copySoundDatabase(sql, draft);
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
  const prefix = folder.path(SNAPSHOTS_FOLDER, kind);
  const older = listSnapshots(folder).filter((other) => other !== file && other.startsWith(prefix));
  for (const other of older.slice(KEPT[kind] - 1)) {
    for (const suffix of ['', '-wal', '-shm']) rmSync(other + suffix, { force: true });
  }
}

export function snapshotBeforeMigration(folder: DataFolder, sql: Database.Database): void {
  keep(folder, sql, 'before-migration', `${snapshotPath(folder, 'before-migration')}.db`);
}

/** Checks state.db, and takes the day's snapshot unless there is one. It blocks. */
export function snapshotDaily(folder: DataFolder, day: string): void {
  const file = `${snapshotPath(folder, 'daily', day)}.db`;
  readDatabase(folder.path(STATE_FILE), (sql) =>
    existsSync(file) ? checkIntegrity(sql) : keep(folder, sql, 'daily', file),
  );
}
