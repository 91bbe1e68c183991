import type Database from 'better-sqlite3';

/**
 * Raise this when anything derived from a stored book changes: the folding, a summary, a facet, an order.
 * The next start then indexes every book again, in place. Until that is done, reads meet rows of both
 * versions, so a new column needs a default that they can live with.
 */
export const INDEX_VERSION = 2;

/** An empty catalogue is up to date whatever made it. */
export function isIndexCurrent(sql: Database.Database): boolean {
  if (sql.pragma('user_version', { simple: true }) === INDEX_VERSION) return true;
  if (sql.prepare('SELECT 1 FROM books').get()) return false;
  setIndexCurrent(sql);
  return true;
}

export function setIndexCurrent(sql: Database.Database): void {
  sql.pragma(`user_version = ${INDEX_VERSION}`);
}

/** The note that lists the custom columns whose words are in the index. */
export const COLUMNS_NOTE = 'catalog:columns';
/** Lists the columns whose books are still to be rewritten. */
export const CHANGED_COLUMNS_NOTE = 'catalog:changed-columns';

export function searchesColumns(sql: Database.Database, ids: readonly string[]): boolean {
  const note = sql.prepare<[string], string>('SELECT value FROM notes WHERE key = ?').pluck();
  return (note.get(COLUMNS_NOTE) ?? '') === ids.join() && !note.get(CHANGED_COLUMNS_NOTE);
}
