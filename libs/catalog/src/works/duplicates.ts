import type { DuplicateGroup, Page } from '@anaquel/contracts';
import { positionOfCursor } from '@anaquel/platform';
import type { FullBook } from '../book';
import { LIMIT } from '../store/prepared-sql';
import { NOT_HIDDEN, type Snapshot } from '../store/snapshot';
import { fold } from '../text/fold';

export interface Duplicates {
  reason: DuplicateGroup['reason'];
  books: FullBook[];
}

/** A page may come short: it ends after this many works, whatever they gave. */
const WORKS_PER_PAGE = 200;

function reasonFor(a: FullBook, b: FullBook): Duplicates['reason'] | null {
  const differ = (one?: string | number | null, other?: string | number | null): boolean =>
    Boolean(one && other) && fold(String(one)) !== fold(String(other));
  const [isbn, otherIsbn] = [a.identifiers['isbn'], b.identifiers['isbn']];
  if (differ(a.language, b.language)) return null;
  if (isbn && otherIsbn) return differ(isbn, otherIsbn) ? null : 'same-isbn';
  if (differ(a.publisher, b.publisher) || differ(a.year, b.year)) return null;
  const sameSize = a.files.some((file) =>
    b.files.some(({ format, size }) => format === file.format && size === file.size),
  );
  return sameSize ? 'same-size' : 'same-title';
}

/** The editions of one work that nothing tells apart. */
function duplicatesAmong(editions: FullBook[]): Duplicates[] {
  const groups: FullBook[][] = [];
  for (const book of editions) {
    const group = groups.find((books) => books.every((other) => reasonFor(other, book)));
    if (group) group.push(book);
    else groups.push([book]);
  }
  return groups
    .filter((books) => books.length > 1)
    .map((books) => ({ reason: reasonFor(books[0]!, books[1]!)!, books }));
}

/** The next works that have several editions, each with its books' ids in JSON. */
export function worksAfter(catalog: Snapshot, cursor?: string): { work: number; ids: string }[] {
  return catalog.rows(
    `SELECT work, json_group_array(id) AS ids FROM heads WHERE work > 0 AND work > ? AND id ${NOT_HIDDEN} GROUP BY work ${LIMIT}`,
    positionOfCursor(cursor) ?? 0,
    WORKS_PER_PAGE + 1,
  );
}

export function duplicatesPage(
  works: { work: number; ids: string }[],
  limit: number,
  inFull: (ids: string[]) => FullBook[],
): Page<Duplicates> {
  const items: Duplicates[] = [];
  for (const [at, { ids }] of works.entries()) {
    if (items.length >= limit || at === WORKS_PER_PAGE)
      return { items, nextCursor: String(works[at - 1]!.work) };
    items.push(...duplicatesAmong(inFull(JSON.parse(ids) as string[])));
  }
  return { items, nextCursor: null };
}
