import type { PreparedSql } from '../store/prepared-sql';
import { facetPrefix } from '../text/facets';

const WORK_TABLES = `
  CREATE TEMP TABLE IF NOT EXISTS leaving (num INTEGER PRIMARY KEY);
  CREATE TEMP TABLE IF NOT EXISTS placed (num INTEGER PRIMARY KEY, staged_at INTEGER);
  CREATE TEMP TABLE IF NOT EXISTS name_changes (facet TEXT PRIMARY KEY, name TEXT, books INTEGER, surname TEXT) WITHOUT ROWID`;

const PLACED_BOOKS = 'placed CROSS JOIN staged ON staged.rowid = staged_at';

/**
 * FTS5 flushes after every statement that reaches it through a trigger, so each index gets only one.
 * The rows of `listings` go in the order of its largest index, which then passes through the cache once.
 */
const LIST_BATCH = [
  `INSERT INTO books (id, library_id, version, record_version, keys, missing)
   SELECT id, library_id, version, record_version, keys, 1 FROM staged WHERE true
   ON CONFLICT (id) DO UPDATE
   SET library_id = excluded.library_id, version = excluded.version, record_version = excluded.record_version,
     keys = excluded.keys`,
  'INSERT INTO placed SELECT num, staged.rowid FROM staged CROSS JOIN books USING (id)',
  'INSERT OR REPLACE INTO contents SELECT num, texts.* FROM placed CROSS JOIN texts ON texts.rowid = staged_at',
  `UPDATE contents SET other_words = other_words || column_words(summary ->> 'libraryId', details -> 'columns')
   WHERE searches_columns() AND num IN (SELECT num FROM placed)`,
  `INSERT OR FAIL INTO listings SELECT num, id, added_at, year, series_index, title_key, facets
   FROM ${PLACED_BOOKS} ORDER BY title_key`,
  `INSERT INTO heads (num, id, key, title, main_words, authors, series, facets, work_key, merit, fame)
   SELECT num, id, place + num, title, main_words, authors, series, facets, work_key, merit, merit FROM ${PLACED_BOOKS} ORDER BY 3`,
  'UPDATE books SET missing = 0 WHERE num IN (SELECT num FROM placed)',
  'DELETE FROM placed',
  `INSERT INTO name_changes SELECT facet, name, books, surname FROM gains WHERE true
   ON CONFLICT DO UPDATE SET name = coalesce(excluded.name, name), books = books + excluded.books,
     surname = coalesce(excluded.surname, surname)`,
];

const UNLIST_LEAVING = [
  `INSERT INTO name_changes SELECT value, NULL, -count(*), NULL
   FROM listings, json_each('["' || replace(facets, ' ', '","') || '"]') WHERE num IN leaving GROUP BY value`,
  'DELETE FROM listings WHERE num IN leaving',
  'DELETE FROM heads WHERE num IN leaving',
  'UPDATE books SET missing = 1 WHERE num IN leaving',
  'DELETE FROM leaving',
  'DELETE FROM orders',
];

const APPLY_NAME_CHANGES = [
  `UPDATE OR FAIL names SET books = names.books + change.books, name = coalesce(change.name, names.name)
   FROM name_changes AS change WHERE names.facet = change.facet`,
  `UPDATE OR FAIL names SET surname = change.surname, surname_key = surname_key(names.name, change.surname)
   FROM name_changes AS change WHERE names.facet = change.facet AND change.surname <> coalesce(names.surname, '')`,
  // The leading space lets a plain substring test find the start of any word.
  `INSERT INTO names (facet, kind, name, words, books, surname, surname_key)
   SELECT facet, substr(facet, 1, 2), name, ' ' || head_words(name), books, surname,
     iif(facet GLOB '${facetPrefix('author')}*', surname_key(name, surname), '') FROM name_changes AS change
   WHERE books > 0 AND NOT EXISTS (SELECT 1 FROM names WHERE facet = change.facet) ORDER BY 2, 4`,
  'DELETE FROM names WHERE facet IN (SELECT facet FROM name_changes WHERE books < 0) AND books = 0',
  'DELETE FROM name_changes',
];

/** Unlists the present books among `ids`, which is a query, and keeps the counts of names right through `steps`. */
function changeBooks(catalog: PreparedSql, ids: string, values: string[], steps: string[]): void {
  catalog.sql.exec(WORK_TABLES);
  catalog.run(
    `INSERT OR IGNORE INTO leaving SELECT num FROM (${ids}) CROSS JOIN books USING (id) WHERE NOT missing`,
    ...values,
  );
  for (const step of [...UNLIST_LEAVING, ...steps, ...APPLY_NAME_CHANGES]) catalog.run(step);
}

/** Writes the `BookBatch` that is attached. */
export function writeBatch(catalog: PreparedSql): void {
  changeBooks(catalog, 'SELECT id FROM staged', [], LIST_BATCH);
}

/** Derives each name's row afresh. Writing books leaves the rows that exist as they are, but for their counts. */
export function rewriteNames(catalog: PreparedSql): void {
  const steps = [
    'INSERT INTO name_changes SELECT facet, name, books, surname FROM names',
    'DELETE FROM names',
    'DELETE FROM orders',
  ];
  catalog.sql.exec(WORK_TABLES);
  for (const step of [...steps, ...APPLY_NAME_CHANGES]) catalog.run(step);
}

export function removeBooks(catalog: PreparedSql, ids: string[]): void {
  changeBooks(catalog, 'SELECT value AS id FROM json_each(?)', [JSON.stringify(ids)], []);
}
