import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { Logger } from '@nestjs/common';
import type Database from 'better-sqlite3';
import type { DataFolder } from '../data-folder/data-folder';
import { messageOf } from '../owner-error';

export const SNAPSHOTS_FOLDER = 'snapshots';
const KEPT = { daily: 7, 'before-migration': 3 };
/** Out of the way of start-up and the first requests. */
const FIRST_DELAY_MS = 5000;
const DAY_MS = 86_400_000;

/** A path in the snapshots folder, named so that it sorts by time. */
export function snapshotPath(folder: DataFolder, kind: string, stamp = new Date().toISOString()): string {
  mkdirSync(folder.path(SNAPSHOTS_FOLDER), { recursive: true, mode: 0o700 });
  return folder.path(SNAPSHOTS_FOLDER, `${kind}-${stamp.replace(/[:.]/g, '-')}`);
}

/** One moment's copy, whatever other processes write meanwhile. It blocks. */
export function copyDatabase(sql: Database.Database, file: string): void {
  sql.prepare('VACUUM INTO ?').run(file);
}

function prune(folder: DataFolder, kind: keyof typeof KEPT): void {
  const names = readdirSync(folder.path(SNAPSHOTS_FOLDER)).filter(
    (name) => name.startsWith(kind) && name.endsWith('.db'),
  );
  for (const name of names.sort().slice(0, -KEPT[kind])) rmSync(folder.path(SNAPSHOTS_FOLDER, name));
}

function emptyDraft(folder: DataFolder): string {
  const draft = snapshotPath(folder, 'unfinished', 'copy');
  rmSync(draft, { force: true });
  return draft;
}

export function snapshotBeforeMigration(folder: DataFolder, sql: Database.Database): void {
  const draft = emptyDraft(folder);
  copyDatabase(sql, draft);
  renameSync(draft, `${snapshotPath(folder, 'before-migration')}.db`);
  prune(folder, 'before-migration');
}

/** Today's snapshot, unless there is one. It is copied a few pages at a time, between requests. */
export async function snapshotDaily(
  folder: DataFolder,
  sql: Database.Database,
  now = new Date(),
): Promise<void> {
  const file = `${snapshotPath(folder, 'daily', now.toISOString().slice(0, 10))}.db`;
  if (existsSync(file)) return;
  const draft = emptyDraft(folder);
  await sql.backup(draft);
  await rename(draft, file);
  prune(folder, 'daily');
}

/** Takes one soon and then every day, for as long as the database is open. */
export function scheduleSnapshots(folder: DataFolder, sql: Database.Database): void {
  const take = (): void => {
    if (!sql.open) return;
    snapshotDaily(folder, sql).catch((error: unknown) => {
      if (sql.open) new Logger('Snapshots').error(`Cannot take today's snapshot: ${messageOf(error)}`);
    });
  };
  setTimeout(take, FIRST_DELAY_MS).unref();
  setInterval(take, DAY_MS).unref();
}
