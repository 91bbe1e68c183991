import { type ModuleSchema, sqlMigration } from '@anaquel/platform';

const STATEMENTS = [
  'CREATE TABLE hidden_books (num INTEGER PRIMARY KEY, book_id TEXT NOT NULL UNIQUE, hidden_at INTEGER NOT NULL)',
  'CREATE TABLE book_popularity (book_id TEXT PRIMARY KEY, deliveries INTEGER NOT NULL) WITHOUT ROWID',
  'CREATE TABLE missed_searches (words TEXT PRIMARY KEY, query TEXT NOT NULL, times INTEGER NOT NULL, last_at INTEGER NOT NULL)',
  'CREATE INDEX book_popularity_order ON book_popularity (deliveries)',
];

const SUCCESSORS = [
  'CREATE TABLE book_successors (id TEXT PRIMARY KEY, successor TEXT NOT NULL) WITHOUT ROWID',
  'CREATE INDEX book_successors_by_successor ON book_successors (successor)',
  `CREATE TRIGGER popularity_follows_book AFTER INSERT ON book_successors BEGIN
    INSERT INTO book_popularity SELECT new.successor, deliveries FROM book_popularity WHERE book_id = new.id
    ON CONFLICT DO UPDATE SET deliveries = deliveries + excluded.deliveries;
    DELETE FROM book_popularity WHERE book_id = new.id;
  END`,
];

/** This module's tables in state.db. */
export const catalogSchema: ModuleSchema = {
  entities: [],
  migrations: [
    sqlMigration('CatalogState1798800000000', STATEMENTS),
    sqlMigration('BookSuccessors1798810000000', SUCCESSORS),
    sqlMigration('ShownColumns1798820000000', [
      'CREATE TABLE shown_columns (id TEXT PRIMARY KEY) WITHOUT ROWID',
    ]),
  ],
};
