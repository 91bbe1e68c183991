import type { PreparedSql } from '../store/prepared-sql';
import { NOBODY } from '../text/author-names';
import { facetOf, facetSql } from '../text/facets';

/** More books than this under one title and author are issues or unnamed scans, not editions. */
const MAX_EDITIONS = 50;

/**
 * The books that share a work key, with the work that each belongs to: the lowest number among its editions.
 * Those that have different places in series are different volumes, whatever their titles.
 */
const FIND_WORKS = `
  CREATE TEMP TABLE works AS
  WITH namesakes AS MATERIALIZED (
    SELECT num, work_key, merit, iif(series = '', NULL, ${facetSql('series', 'heads.facets')} || series_index) AS volume
    FROM heads CROSS JOIN listings USING (num)
    WHERE work_key IN (SELECT work_key FROM heads WHERE work_key > 0 GROUP BY 1 HAVING count(*) > 1)),
  volumes AS (SELECT work_key, count(DISTINCT volume) > 1 AS differ FROM namesakes GROUP BY 1)
  SELECT num, min(num) OVER editions AS work, count(*) OVER editions AS editions, max(merit) OVER editions AS merit
  FROM namesakes JOIN volumes USING (work_key)
  WINDOW editions AS (PARTITION BY work_key, iif(differ, volume, NULL));
  DELETE FROM works WHERE editions NOT BETWEEN 2 AND ${MAX_EDITIONS};
  CREATE UNIQUE INDEX temp.works_by_num ON works (num)`;

const NOBODYS_FACETS = NOBODY.map((name) => `'${facetOf('author', name)}'`).join();
const AUTHORS_SHELF = `coalesce((SELECT min(20 * log2(books), 150) FROM names
  WHERE facet = ${facetSql('author', 'heads.facets')} AND facet NOT IN (${NOBODYS_FACETS})), 0)`;

/**
 * Sets `heads.work`, which is 0 for a book with no other edition, and `heads.fame`, from 0 to 1000. A library
 * keeps more editions of a well-known work, and more books by a well-known author. Unless `afresh`, books that
 * have not changed keep the fame that their author had.
 */
export function groupWorks(catalog: PreparedSql, afresh: boolean): void {
  catalog.sql.exec(`${FIND_WORKS};
    UPDATE heads SET (work, fame) = (
      SELECT coalesce(works.work, 0), CAST(min(1000,
        coalesce(works.merit + min(110 * log2(editions), 330), heads.merit) + ${AUTHORS_SHELF}) AS INTEGER)
      FROM (SELECT 1) LEFT JOIN works ON works.num = heads.num)
    WHERE ${afresh} OR work > 0 OR num IN (SELECT num FROM works UNION ALL SELECT num FROM unlearned);
    DROP TABLE works`);
}
