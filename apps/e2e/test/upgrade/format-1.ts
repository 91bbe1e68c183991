import { join } from 'node:path';
import Database from 'better-sqlite3';
import { extract } from 'tar';
import facts from './format-1.json' with { type: 'json' };

/** What release 0.1.0 answered when it wrote the archive: ids, and credentials that it handed out. */
export const FACTS = facts;

const WRITTEN_IN = '/srv/anaquel';

/** Columns that expire, so that the folder is as fresh on every run as when it was written. */
const TIMES = [
  ['tokens', 'expiresAt'],
  ['invites', 'expiresAt'],
  ['readers', 'cardCheckedAt'],
  ['deliveries', 'requestedAt'],
  ['missed_searches', 'last_at'],
];

/**
 * Unpacks what release 0.1.0 left: `data`, with a row in every table, a `backup.tar.gz` of it, and the
 * libraries `Calibre` and `Loose`. A third, `Attic`, had gone offline. Never write the archive again.
 */
export async function unpackFormat1(folder: string) {
  await extract({ file: join(import.meta.dirname, 'format-1.tar.gz'), cwd: folder });
  const db = new Database(join(folder, 'data/state.db'));
  db.prepare('UPDATE libraries SET root = replace(root, ?, ?)').run(WRITTEN_IN, folder);
  for (const [table, column] of TIMES) {
    db.prepare(`UPDATE ${table} SET ${column} = ${column} + ?`).run(Date.now() - FACTS.writtenAt);
  }
  db.close();
  return {
    dataDir: join(folder, 'data'),
    backup: join(folder, 'backup.tar.gz'),
    libraries: ['Calibre', 'Loose', 'Attic'].map((name) => join(folder, name)),
  };
}
