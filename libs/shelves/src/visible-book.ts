import type { Catalog, FullBook } from '@anaquel/catalog';
import { type Caller, Refusal } from '@anaquel/platform';

export function visibleBook(catalog: Catalog, { scope }: Pick<Caller, 'scope'>, id: string): FullBook {
  const book = catalog.book(scope, id);
  if (!book) throw new Refusal('not-found', 'book-not-found', 'There is no such book.');
  return book;
}
