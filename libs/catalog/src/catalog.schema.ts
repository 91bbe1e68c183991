import type { ModuleSchema } from '@anaquel/platform';
import type { MigrationInterface, QueryRunner } from 'typeorm';

const TABLES = {
  hidden_books: '(num INTEGER PRIMARY KEY, book_id TEXT NOT NULL UNIQUE, hidden_at INTEGER NOT NULL)',
  book_popularity: '(book_id TEXT PRIMARY KEY, deliveries INTEGER NOT NULL) WITHOUT ROWID',
  missed_searches:
    '(words TEXT PRIMARY KEY, query TEXT NOT NULL, times INTEGER NOT NULL, last_at INTEGER NOT NULL)',
};

class CatalogState implements MigrationInterface {
  readonly name = 'CatalogState1798800000000';

  async up(runner: QueryRunner): Promise<void> {
    for (const [table, columns] of Object.entries(TABLES))
      await runner.query(`CREATE TABLE ${table} ${columns}`);
    await runner.query('CREATE INDEX book_popularity_order ON book_popularity (deliveries)');
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const table of Object.keys(TABLES)) await runner.query(`DROP TABLE ${table}`);
  }
}

/** This module's tables in state.db. */
export const catalogSchema: ModuleSchema = { entities: [], migrations: [CatalogState] };
