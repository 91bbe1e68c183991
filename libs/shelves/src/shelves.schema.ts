import { type ModuleSchema, sqlMigration } from '@anaquel/platform';
import { curatedListsMigration } from './curated-lists/curated-lists.migration';
import { FollowRow } from './follows/follow.entity';
import { readingMigration } from './reading/reading.migration';
import { wishesMigration } from './wishes/wishes.migration';

const STATEMENTS = [
  `CREATE TABLE shelf_entries (
    position INTEGER PRIMARY KEY AUTOINCREMENT, readerId INTEGER NOT NULL, shelf TEXT NOT NULL,
    bookId TEXT NOT NULL, format TEXT NOT NULL, addedAt INTEGER NOT NULL, UNIQUE (readerId, shelf, bookId))`,
  'CREATE INDEX shelf_entries_in_order ON shelf_entries (readerId, shelf, position)',
  `CREATE TABLE follows (
    id INTEGER PRIMARY KEY AUTOINCREMENT, readerId INTEGER NOT NULL, kind TEXT NOT NULL, target TEXT NOT NULL,
    name TEXT NOT NULL, UNIQUE (kind, target, readerId))`,
  'CREATE INDEX follows_by_reader ON follows (readerId)',
  `CREATE TABLE follow_news (
    readerId INTEGER NOT NULL, bookId TEXT NOT NULL, followId INTEGER NOT NULL REFERENCES follows ON DELETE CASCADE,
    UNIQUE (readerId, bookId, followId))`,
  'CREATE INDEX follow_news_by_follow ON follow_news (followId)',
  // The last arrival that was compared with the follows.
  'CREATE TABLE follow_mark (mark INTEGER NOT NULL)',
  'INSERT INTO follow_mark VALUES (0)',
];

const FOLLOW_SUCCESSORS = [
  'CREATE INDEX shelf_entries_by_book ON shelf_entries (bookId)',
  `CREATE TRIGGER shelves_follow_book AFTER INSERT ON book_successors BEGIN
    UPDATE OR IGNORE shelf_entries SET bookId = new.successor WHERE bookId = new.id;
    DELETE FROM shelf_entries WHERE bookId = new.id;
  END`,
];

/** This module's tables in state.db. */
export const shelvesSchema: ModuleSchema = {
  entities: [FollowRow],
  migrations: [
    sqlMigration('Shelves1798800000000', STATEMENTS),
    sqlMigration('ShelvesFollowBooks1798810000001', FOLLOW_SUCCESSORS),
    readingMigration,
    curatedListsMigration,
    wishesMigration,
  ],
};
