import { existsSync } from 'node:fs';
import { type DataFolder, readDatabase, STATE_FILE } from '@anaquel/platform';
import type { Group } from './group.entity';

export type AllowedGroup = Pick<Group, 'id' | 'title' | 'membersAreReaders'>;

type Row = Omit<AllowedGroup, 'membersAreReaders'> & { membersAreReaders: 0 | 1 };

/** For a command that runs beside the server, and so may neither migrate nor write. */
export function allowedGroups(folder: DataFolder): AllowedGroup[] {
  const file = folder.path(STATE_FILE);
  if (!existsSync(file)) return [];
  const query = 'SELECT id, title, membersAreReaders FROM reader_groups WHERE allowed';
  const rows = readDatabase(file, (sql) => sql.prepare<[], Row>(query).all());
  return rows.map((row) => ({ ...row, membersAreReaders: row.membersAreReaders === 1 }));
}
