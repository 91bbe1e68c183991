import { identify } from '../identify';
import type { Look } from '../look';
import { NOTHING_NEW } from '../protocol';
import { concludeLook } from '../removal';
import { calibreIds } from './calibre-ids';
import { CalibreScan } from './calibre-scan';
import { databaseStamp, openDatabaseCopy } from './database-copy';

export async function lookAtCalibre(look: Look): Promise<void> {
  // First, so that no edit falls between the look and the watch.
  await look.main.watch('database');
  if (look.note('stamp') === databaseStamp(look)) return look.main.conclude(NOTHING_NEW);
  const copy = await openDatabaseCopy(look);
  if (!copy) return look.main.conclude({ ...NOTHING_NEW, outage: look.library.outage, unsettled: true });

  const { database, stamp } = copy;
  const marks = database.marks();
  await identify(look, marks);
  look.setNote('stamp', '');
  const scan = new CalibreScan(look, database, marks, await calibreIds(look, database));
  await (scan.inventory.blank ? scan.readAll() : scan.readChanges());
  database.close();
  if (await concludeLook(look, scan, marks)) look.setNote('stamp', stamp);
}
