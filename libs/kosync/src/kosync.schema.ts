import { type ModuleSchema, sqlMigration } from '@anaquel/platform';

const STATEMENTS = [
  `CREATE TABLE kosync_files (
    bookId TEXT NOT NULL, format TEXT NOT NULL, stamp TEXT NOT NULL, document TEXT NOT NULL,
    PRIMARY KEY (bookId, format, stamp)) WITHOUT ROWID`,
  'CREATE INDEX kosync_files_by_document ON kosync_files (document)',
  `CREATE TABLE kosync_names (
    id INTEGER PRIMARY KEY, readerId INTEGER NOT NULL, document TEXT NOT NULL, bookId TEXT NOT NULL,
    format TEXT NOT NULL, UNIQUE (readerId, document))`,
  'CREATE INDEX kosync_names_by_book ON kosync_names (bookId, readerId)',
  'CREATE INDEX kosync_names_in_order ON kosync_names (readerId, id)',
  `CREATE TABLE kosync_documents (
    readerId INTEGER NOT NULL, document TEXT NOT NULL, usedAt INTEGER NOT NULL, push TEXT, revision INTEGER,
    seenRevision INTEGER, UNIQUE (readerId, document))`,
  'CREATE INDEX kosync_documents_by_use ON kosync_documents (readerId, usedAt)',
  `CREATE TRIGGER kosync_follows_book AFTER INSERT ON book_successors BEGIN
    UPDATE OR REPLACE kosync_files SET bookId = new.successor WHERE bookId = new.id;
    UPDATE kosync_names SET bookId = new.successor WHERE bookId = new.id;
  END`,
];

/** This module's tables in state.db. */
export const kosyncSchema: ModuleSchema = {
  entities: [],
  migrations: [sqlMigration('Kosync1798920000001', STATEMENTS)],
};
