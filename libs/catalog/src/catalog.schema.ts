import { type ModuleSchema, sqlMigration } from '@anaquel/platform';

const STATEMENTS = [
  'CREATE TABLE hidden_books (num INTEGER PRIMARY KEY, book_id TEXT NOT NULL UNIQUE, hidden_at INTEGER NOT NULL)',
  'CREATE TABLE book_popularity (book_id TEXT PRIMARY KEY, deliveries INTEGER NOT NULL) WITHOUT ROWID',
  'CREATE TABLE missed_searches (words TEXT PRIMARY KEY, query TEXT NOT NULL, times INTEGER NOT NULL, last_at INTEGER NOT NULL)',
  'CREATE INDEX book_popularity_order ON book_popularity (deliveries)',
];

/** This module's tables in state.db. */
export const catalogSchema: ModuleSchema = {
  entities: [],
  migrations: [sqlMigration('CatalogState1798800000000', STATEMENTS)],
};
