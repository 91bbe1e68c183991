import { crc32 } from 'node:zlib';
import type { BookRecord } from '../book-record';

/** What a book and its copy in any library have in common. A size stands for bytes that no scan has read. */
export function keysOfBook({ keys = [], title, authors, files }: BookRecord): string[] {
  const named = crc32(`${title} ${authors.join()}`).toString(36);
  return keys.concat(files.map(({ format, size }) => `${named} ${format} ${size}`));
}

/** Pairs each book that is missing or unserved with a present one that shares a key, in its own library if it can. */
export const GONE_BOOKS_WITH_COPIES = `
  WITH served AS (SELECT value FROM json_each(@served)),
  gone AS MATERIALIZED (
    SELECT books.id, library_id AS home, value FROM books, json_each(keys) WHERE missing OR library_id NOT IN served)
  SELECT gone.id, substr(min((library_id <> home) || books.id), 2) AS copy FROM books CROSS JOIN json_each(keys) AS own CROSS JOIN gone
  WHERE EXISTS (SELECT 1 FROM gone) AND NOT missing AND library_id IN served AND gone.value = own.value
  GROUP BY gone.id`;
