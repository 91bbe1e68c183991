import { type ModuleSchema, sqlMigration } from '@anaquel/platform';
import { StoredLibrary } from './store/library.entity';

const STATEMENTS = [
  `CREATE TABLE libraries (
    id TEXT PRIMARY KEY, root TEXT NOT NULL, parentId TEXT, given BOOLEAN NOT NULL, marks TEXT NOT NULL,
    books INTEGER NOT NULL, lookedAt INTEGER, lastScan TEXT, outage TEXT)`,
  `CREATE TABLE book_places (
    bookId TEXT PRIMARY KEY, libraryId TEXT NOT NULL, place TEXT NOT NULL, version TEXT NOT NULL,
    fingerprints TEXT NOT NULL, addedAt INTEGER NOT NULL)`,
  `CREATE INDEX book_places_by_library ON book_places (libraryId)`,
  `CREATE TABLE scan_problems (
    libraryId TEXT NOT NULL, path TEXT NOT NULL, version TEXT NOT NULL, cause TEXT NOT NULL,
    detail TEXT NOT NULL, effect TEXT NOT NULL, PRIMARY KEY (libraryId, path)) WITHOUT ROWID`,
  'CREATE TABLE arrivals (bookId TEXT PRIMARY KEY, libraryId TEXT NOT NULL, mark INTEGER UNIQUE)',
  'CREATE TABLE calibre_tags (libraryId TEXT PRIMARY KEY, namesById TEXT NOT NULL)',
  'CREATE TABLE untold_renames (renames TEXT NOT NULL)',
];

const SECOND_RELEASE = [
  'ALTER TABLE libraries ADD booksRoot TEXT',
  `UPDATE libraries SET marks = json_patch(marks, json_object(
    'kind', iif(marks ->> 'uuid' IS NULL, 'folder', 'calibre'), 'uuid', marks ->> 'uuid',
    'sampleFiles', marks -> 'witnesses', 'witnesses', NULL))`,
  'ALTER TABLE book_places ADD bars TEXT',
  `CREATE TABLE book_edits (
    id INTEGER PRIMARY KEY, libraryId TEXT NOT NULL, edit TEXT NOT NULL, isReady BOOLEAN NOT NULL DEFAULT 0)`,
];

/** This module's tables in state.db. */
export const ingestSchema: ModuleSchema = {
  entities: [StoredLibrary],
  migrations: [
    sqlMigration('Ingest1798800000000', STATEMENTS),
    sqlMigration('Ingest1798810000002', SECOND_RELEASE),
    sqlMigration('Inbox1798810000031', [
      'CREATE TABLE inbox_adders (folder TEXT PRIMARY KEY, readerId INTEGER NOT NULL) WITHOUT ROWID',
    ]),
  ],
};
