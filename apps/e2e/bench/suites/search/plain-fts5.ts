import { join } from 'node:path';
import Database from 'better-sqlite3';
import type { Bench } from '../../bench';
import type { Engine } from './answers';

/** The baseline: one stock FTS5 table and `ORDER BY bm25()`, called in this process, so without HTTP's share. */
export async function plainFts5(bench: Bench): Promise<Engine> {
  const folder = await bench.cached('plain-fts5', '', (empty) => {
    const sql = new Database(join(empty, 'index.db'));
    sql.exec(
      "CREATE VIRTUAL TABLE books USING fts5(title, authors, series, tags, description, tokenize='unicode61 remove_diacritics 2')",
    );
    const insert = sql.prepare('INSERT INTO books VALUES (?, ?, ?, ?, ?)');
    sql.transaction(() => {
      for (const { title, authors, series, tags, description } of bench.records()) {
        insert.run(title, authors.join('\n'), series, tags.join('\n'), description);
      }
    })();
    sql.close();
  });
  const sql = new Database(join(folder, 'index.db'), { readonly: true });
  const select = sql.prepare<[string], { title: string; authors: string }>(
    'SELECT title, authors FROM books WHERE books MATCH ? ORDER BY bm25(books, 10, 8, 5, 2, 1) LIMIT 20',
  );
  return {
    name: 'Plain FTS5 with ORDER BY bm25(), without HTTP',
    search(text) {
      const started = performance.now();
      const words = text.match(/[\p{L}\p{N}]+/gu) ?? [];
      const rows = words.length > 0 ? select.all(`${words.map((word) => `"${word}"`).join(' ')}*`) : [];
      const found = rows.map(({ title, authors }) => ({ title, authors: authors.split('\n') }));
      return Promise.resolve({
        found,
        unsure: found.length === 0,
        milliseconds: performance.now() - started,
      });
    },
    close: () => void sql.close(),
  };
}
