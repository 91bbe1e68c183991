import { storeOrders } from '../store/orders';
import type { PreparedSql } from '../store/prepared-sql';
import { groupWorks } from './group-works';
import { INDEXES, learnWords } from './learn-words';

/** Once this share of the books has changed, starting afresh is quicker than adding to what there is. */
const REBUILD_SHARE = 0.02;

/** Leaves each full-text index in one piece. It changes no result. */
export function mergeIndexes(catalog: PreparedSql): void {
  for (const index of [...INDEXES, 'name_index'])
    catalog.run(`INSERT INTO ${index} (${index}) VALUES ('optimize')`);
}

/**
 * Brings the vocabulary, the works and the orders up to date. It only reads, so `merge` may go on in another thread
 * until the function that it returns is called. That one writes, and returns the new `drift`: how many books have
 * changed since the last rebuild.
 */
export function prepareUpkeep(catalog: PreparedSql, drift: number, merge: () => void): () => number {
  const changed = drift + catalog.value<number>('SELECT count(*) FROM unlearned')!;
  const afresh = changed >= REBUILD_SHARE * catalog.value<number>('SELECT max(num) FROM books')!;
  if (afresh) merge();
  const saveWords = catalog.sql.transaction(learnWords)(catalog, afresh);
  return () => {
    for (const index of afresh ? [] : INDEXES)
      catalog.run(`INSERT INTO ${index} (${index}, rank) VALUES ('merge', 200)`);
    saveWords();
    groupWorks(catalog, afresh);
    storeOrders(catalog);
    catalog.run('DELETE FROM unlearned');
    return afresh ? 0 : changed;
  };
}
