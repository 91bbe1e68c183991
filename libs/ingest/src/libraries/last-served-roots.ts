import { existsSync } from 'node:fs';
import { type DataFolder, STATE_FILE } from '@anaquel/platform';
import Database from 'better-sqlite3';

/** The paths that the server was last given, for a command that is given none. */
export function lastServedRoots(folder: DataFolder): string[] {
  if (!existsSync(folder.path(STATE_FILE))) return [];
  const state = new Database(folder.path(STATE_FILE), { readonly: true });
  try {
    if (!state.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'libraries'").get()) return [];
    return state.prepare<[], string>('SELECT root FROM libraries WHERE given').pluck().all();
  } finally {
    state.close();
  }
}
