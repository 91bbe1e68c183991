import { join } from 'node:path';
import { tempFolder } from '@anaquel/fixtures';
import Database from 'better-sqlite3';
import { expect, it, onTestFinished } from 'vitest';
import { FakeTelegram, startProduct } from '../../src';
import { unpackFormat1 } from '../upgrade/format-1';

const READERS = [1002, 1003];
/** Today's counts stay, or forgetting would reset a limit. */
const COUNTS = ['forgotten_quotas'];

it('leaves no row about a forgotten reader in any table', async () => {
  const folder = tempFolder();
  const [stored, telegram] = [await unpackFormat1(folder.path), await FakeTelegram.start()];
  const users = READERS.map((id) => telegram.user({ id }));
  const product = await startProduct({ ...stored, telegram, scanned: true });
  const db = new Database(join(stored.dataDir, 'state.db'), { readonly: true });
  onTestFinished(async () => {
    db.close();
    await product.close();
    await telegram.close();
    folder.remove();
  });
  const tablesNamingThem = () =>
    db
      .prepare<[], { tableName: string; name: string }>(
        `SELECT t.name AS tableName, c.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
         WHERE t.type = 'table' AND c.name IN ('readerId', 'reader_id')`,
      )
      .all()
      .filter(({ tableName, name }) =>
        db.prepare(`SELECT 1 FROM ${tableName} WHERE ${name} IN (${READERS})`).get(),
      )
      .map(({ tableName }) => tableName);
  expect(tablesNamingThem()).toEqual(
    expect.arrayContaining(['tokens', 'shelf_entries', 'follows', 'deliveries']),
  );

  for (const user of users) {
    user.say('/forget');
    await user.tap('Erase my data');
  }
  await expect.poll(() => tablesNamingThem().filter((table) => !COUNTS.includes(table))).toEqual([]);
});
