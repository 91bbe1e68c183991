import type { Connection } from '../store/connection';
import { headWords } from '../text/head-words';

/** What one batch does to the `names` table, by mark. */
export type NameChanges = Map<string, [name: string | null, books: number]>;

export function changeName(changes: NameChanges, mark: string, name: string | null, books: number): void {
  const change = changes.get(mark);
  if (!change) return void changes.set(mark, [name, books]);
  change[0] = name ?? change[0];
  change[1] += books;
}

export function removeNames(changes: NameChanges, marks: string): void {
  for (const mark of marks.split(' ')) changeName(changes, mark, null, -1);
}

export function applyNames(catalog: Connection, changes: NameChanges): void {
  const update = catalog.prepared(
    'UPDATE names SET books = books + ?, name = coalesce(?, name) WHERE mark = ?',
  );
  const stage = catalog.prepared('INSERT INTO fresh_names VALUES (?, ?, ?, ?)');
  const shrunk: string[] = [];
  for (const [mark, [name, books]] of changes) {
    if (books < 0) shrunk.push(mark);
    if (update.run(books, name, mark).changes === 0 && name !== null && books > 0) {
      // The leading space lets a plain substring test find the start of any word.
      stage.run(mark, name, ` ${headWords(name)}`, books);
    }
  }
  catalog.run(
    'INSERT INTO names (mark, kind, name, words, books) SELECT mark, substr(mark, 1, 2), name, words, books FROM fresh_names ORDER BY mark',
  );
  catalog.run('DELETE FROM fresh_names');
  catalog.run(
    'DELETE FROM names WHERE mark IN (SELECT value FROM json_each(?)) AND books = 0',
    JSON.stringify(shrunk),
  );
}
