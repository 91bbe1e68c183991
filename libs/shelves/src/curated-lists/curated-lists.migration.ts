import { sqlMigration } from '@anaquel/platform';

export const curatedListsMigration = sqlMigration('CuratedLists1798930000019', [
  `CREATE TABLE curated_lists (
    id TEXT PRIMARY KEY, kind TEXT NOT NULL, readerId INTEGER, groupId INTEGER, name TEXT NOT NULL,
    sharing TEXT NOT NULL, linkId TEXT UNIQUE, createdAt INTEGER NOT NULL)`,
  'CREATE INDEX curated_lists_by_reader ON curated_lists (readerId)',
  'CREATE INDEX curated_lists_by_group ON curated_lists (groupId)',
  'CREATE INDEX curated_lists_by_sharing ON curated_lists (sharing)',
  // `readerId` added the book, or wrote its note.
  `CREATE TABLE listed_books (
    listId TEXT NOT NULL REFERENCES curated_lists ON DELETE CASCADE, bookId TEXT NOT NULL,
    position INTEGER NOT NULL, note TEXT NOT NULL, readerId INTEGER, addedAt INTEGER NOT NULL,
    UNIQUE (listId, bookId))`,
  'CREATE INDEX listed_books_by_book ON listed_books (bookId)',
  'CREATE INDEX listed_books_by_reader ON listed_books (readerId, addedAt)',
  // Of two books that become one, the one with a note stays.
  `CREATE TRIGGER lists_follow_book AFTER INSERT ON book_successors BEGIN
    DELETE FROM listed_books WHERE bookId = new.successor AND note = ''
      AND listId IN (SELECT listId FROM listed_books WHERE bookId = new.id AND note <> '');
    UPDATE OR IGNORE listed_books SET bookId = new.successor WHERE bookId = new.id;
    DELETE FROM listed_books WHERE bookId = new.id;
  END`,
  'CREATE TABLE month_polls (groupId INTEGER PRIMARY KEY, messageId INTEGER NOT NULL, bookIds TEXT NOT NULL)',
  `CREATE TABLE weekly_posts (
    groupId INTEGER PRIMARY KEY, threadId INTEGER, dueAt INTEGER NOT NULL, lastArrival INTEGER NOT NULL)`,
]);
