import type { Connection } from '../store/connection';
import { headWords } from '../text/head-words';

/** What one batch does to the `names` table, applied in one go. */
export class NameChanges {
  private readonly changes = new Map<string, { name: string | null; books: number }>();

  add(marks: Map<string, string>): void {
    for (const [mark, name] of marks) this.change(mark, name, 1);
  }

  remove(marks: string): void {
    for (const mark of marks.split(' ')) this.change(mark, null, -1);
  }

  apply(catalog: Connection): void {
    const update = catalog.prepared(
      'UPDATE names SET books = books + ?, name = coalesce(?, name) WHERE mark = ?',
    );
    const fresh: [string, string, string, number][] = [];
    const shrunk: string[] = [];
    for (const [mark, { name, books }] of this.changes) {
      if (books < 0) shrunk.push(mark);
      if (update.run(books, name, mark).changes === 0 && name !== null && books > 0) {
        // The leading space lets a plain substring test find the start of any word.
        fresh.push([mark, name, ` ${headWords(name)}`, books]);
      }
    }
    catalog.run(
      `INSERT INTO names (mark, kind, name, words, books)
       SELECT value ->> 0, substr(value ->> 0, 1, 2), value ->> 1, value ->> 2, value ->> 3 FROM jsonb_each(?)`,
      JSON.stringify(fresh),
    );
    catalog.run(
      'DELETE FROM names WHERE mark IN (SELECT value FROM json_each(?)) AND books = 0',
      JSON.stringify(shrunk),
    );
  }

  private change(mark: string, name: string | null, books: number): void {
    const change = this.changes.get(mark);
    if (!change) return void this.changes.set(mark, { name, books });
    change.books += books;
    change.name = name ?? change.name;
  }
}
