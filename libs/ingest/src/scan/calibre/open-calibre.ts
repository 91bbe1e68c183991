import { identify } from '../identify';
import type { Scan } from '../scan';
import { NOTHING_NEW } from '../protocol';
import { concludeScan } from '../removal';
import { calibreIds } from './calibre-ids';
import { CalibreSource } from './calibre-source';
import { databaseStamp, openDatabaseCopy } from './database-copy';

export async function scanCalibre(scan: Scan): Promise<void> {
  // First, so that no edit falls between the scan and the watch.
  await scan.server.watch('database');
  if (scan.note('stamp') === databaseStamp(scan)) return scan.server.conclude(NOTHING_NEW);
  const copy = await openDatabaseCopy(scan);
  if (!copy) return scan.server.conclude({ ...NOTHING_NEW, outage: scan.library.outage, unsettled: true });

  const { database, stamp } = copy;
  const marks = database.marks();
  await identify(scan, marks);
  scan.setNote('stamp', '');
  const source = new CalibreSource(scan, database, marks, await calibreIds(scan, database));
  await (source.inventory.blank ? source.readAll() : source.readChanges());
  database.close();
  if (await concludeScan(scan, source, marks)) scan.setNote('stamp', stamp);
}
