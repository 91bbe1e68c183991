import { readdirSync } from 'node:fs';
import { tempFolder } from '@anaquel/fixtures';
import { describe, expect, it, onTestFinished } from 'vitest';
import { DataFolder, readDatabase, StateDatabase } from '../src';
import { snapshotDaily } from '../src/database/snapshots';

function schemaOf(name: string, statement: string) {
  class Migration {
    name = name;
    up = (runner: any) => runner.query(statement);
    down = async () => {};
  }
  return { entities: [], migrations: [Migration] };
}

const first = schemaOf('First1700000000000', "CREATE TABLE notes AS SELECT 'kept' AS text");
const second = schemaOf('Second1700000000001', 'DELETE FROM notes');

function dataFolder() {
  const temp = tempFolder();
  onTestFinished(temp.remove);
  return new DataFolder({ DATA_DIR: temp.path });
}

describe('snapshots of state.db', () => {
  it('takes one before an upgrade migrates, and refuses the downgrade', async () => {
    const folder = dataFolder();
    for (const schemas of [[first], [first], [first, second]])
      await (await StateDatabase.open(folder, schemas)).close();

    const names = readdirSync(folder.path('snapshots'));
    expect(names).toEqual([expect.stringMatching(/^before-migration-/)]);
    const notes = readDatabase(folder.path('snapshots', names[0]!), (sql) =>
      sql.prepare('SELECT * FROM notes').all(),
    );
    expect(notes).toEqual([{ text: 'kept' }]);
    await expect(StateDatabase.open(folder, [first])).rejects.toThrow(/newer Anaquel/);
  });

  it('keeps one a day, for a week', async () => {
    const folder = dataFolder();
    const state = await StateDatabase.open(folder, [first]);
    for (let hour = 0; hour < 240; hour += 12) {
      snapshotDaily(folder, new Date(Date.UTC(2027, 0, 1, hour)).toISOString().slice(0, 10));
    }
    await state.close();
    expect(readdirSync(folder.path('snapshots'))).toEqual(
      ['04', '05', '06', '07', '08', '09', '10'].map((day) => `daily-2027-01-${day}.db`),
    );
  });
});
