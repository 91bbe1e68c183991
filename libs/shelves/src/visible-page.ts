import type { Book, Catalog } from '@anaquel/catalog';
import type { Page, Scope } from '@anaquel/contracts';
import { positionOfCursor } from '@anaquel/platform';

export interface ShelfQuery {
  limit: number;
  cursor?: string;
  /** Skips that many books, for callers with no room for a cursor. */
  offset?: number;
}

export interface Shelved<Entry> {
  book: Book;
  entry: Entry;
}

/** A page of a shelf, from the highest position down, without the books that the scope does not see now. */
export function visiblePage<Entry extends { position: number; bookId: string }>(
  catalog: Catalog,
  scope: Scope,
  { limit, cursor, offset = 0 }: ShelfQuery,
  entriesBefore: (position: number, count: number) => Entry[],
): Page<Shelved<Entry>> {
  const wanted = offset + limit + 1;
  const visible: Shelved<Entry>[] = [];
  let before = positionOfCursor(cursor) ?? Number.MAX_SAFE_INTEGER;
  while (visible.length < wanted) {
    const entries = entriesBefore(before, wanted);
    const ids = entries.map((entry) => entry.bookId);
    const books = new Map(catalog.byIds(scope, ids).map((book) => [book.id, book]));
    for (const entry of entries) {
      const book = books.get(entry.bookId);
      if (book) visible.push({ book, entry });
      before = entry.position;
    }
    if (entries.length < wanted) break;
  }
  const items = visible.slice(offset, offset + limit);
  return { items, nextCursor: visible.length >= wanted ? String(items.at(-1)?.entry.position) : null };
}
