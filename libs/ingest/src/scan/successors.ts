import { type BookRecord, keysOfBook } from '@anaquel/catalog';
import type { Inventory } from './inventory';
import type { Scan } from './scan';

export function isHidden({ state }: Scan, id: string): boolean {
  return state.prepare('SELECT 1 FROM hidden_books WHERE book_id = ?').get(id) !== undefined;
}

export function keysOfHiddenBooks({ state, catalog }: Scan): Set<string> {
  const ids = state.prepare<[], string>('SELECT book_id FROM hidden_books').pluck().all();
  return new Set(ids.flatMap((id) => catalog.peek(id) ?? []).flatMap(keysOfBook));
}

export function sharesKey(record: BookRecord, keys: Set<string>): boolean {
  return keys.size > 0 && keysOfBook(record).some((key) => keys.has(key));
}

/** Gives each book that is gone a successor where a copy of it is served, and takes it from those that are back. */
export async function followGoneBooks(scan: Scan, { scratch }: Inventory): Promise<void> {
  const { state, catalog } = scan;
  const served = [scan.library.id, ...scan.order.served.map(({ id }) => id)];
  const note = (id: string, copy: string | null): unknown =>
    scratch.run('INSERT INTO successors VALUES (?, ?)', id, copy);
  scratch.exec('CREATE TABLE successors (id TEXT, copy TEXT)');
  for (const id of state.prepare<[], string>('SELECT id FROM book_successors').pluck().iterate()) {
    if (served.includes(catalog.libraryOf(id) ?? '')) note(id, null);
  }
  const successorOf = state
    .prepare<[string], string>('SELECT successor FROM book_successors WHERE id = ?')
    .pluck();
  for (const { id, copy } of catalog.copiesOfGoneBooks(served))
    if (successorOf.get(id) !== copy) note(id, copy);
  for (const page of scratch.pages<{ id: string; copy: string | null }>('successors')) {
    await scan.record(
      'successors',
      page.map(({ id, copy }) => [id, copy]),
    );
  }
}
