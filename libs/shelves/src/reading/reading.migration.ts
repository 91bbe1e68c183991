import { sqlMigration } from '@anaquel/platform';

export const readingMigration = sqlMigration('Reading1798920000000', [
  `CREATE TABLE readings (
    readerId INTEGER NOT NULL, bookId TEXT NOT NULL, status TEXT, position INTEGER NOT NULL, stars INTEGER,
    wantedAt INTEGER, startedAt INTEGER, finishedAt INTEGER, progress REAL NOT NULL, place TEXT, device TEXT,
    deviceId TEXT, lastReadAt INTEGER, revision INTEGER NOT NULL, UNIQUE (readerId, bookId))`,
  'CREATE INDEX readings_in_order ON readings (readerId, status, position)',
  'CREATE INDEX readings_by_book ON readings (bookId, stars)',
  `CREATE TABLE marks (
    readerId INTEGER NOT NULL, bookId TEXT NOT NULL, id TEXT NOT NULL, content TEXT NOT NULL,
    createdAt INTEGER NOT NULL, UNIQUE (readerId, bookId, id))`,
  'CREATE INDEX marks_by_book ON marks (bookId)',
  // Of a reader's two entries for books that become one, the one read last stays, with either's rating.
  `CREATE TRIGGER reading_follows_book AFTER INSERT ON book_successors BEGIN
    UPDATE readings SET stars = (SELECT max(stars) FROM readings AS other
        WHERE other.readerId = readings.readerId AND other.bookId IN (new.id, new.successor))
      WHERE bookId IN (new.id, new.successor) AND stars IS NULL;
    DELETE FROM readings WHERE bookId = new.id AND EXISTS (SELECT 1 FROM readings AS other
      WHERE other.readerId = readings.readerId AND other.bookId = new.successor
        AND ifnull(other.lastReadAt, 0) >= ifnull(readings.lastReadAt, 0));
    UPDATE OR REPLACE readings SET bookId = new.successor WHERE bookId = new.id;
    UPDATE OR REPLACE marks SET bookId = new.successor WHERE bookId = new.id;
  END`,
]);
