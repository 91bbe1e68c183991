import { sqlMigration } from '@anaquel/platform';

export const wishesMigration = sqlMigration('Wishes1798935000000', [
  `CREATE TABLE wishes (
    id INTEGER PRIMARY KEY AUTOINCREMENT, gist TEXT NOT NULL, text TEXT NOT NULL, status TEXT NOT NULL,
    askedAt INTEGER NOT NULL, closedAt INTEGER, bookId TEXT, reason TEXT)`,
  "CREATE UNIQUE INDEX open_wishes ON wishes (gist) WHERE status = 'open'",
  // A vote is a followed search that admins see. Its follow ends once the reader has been told the answer.
  `CREATE TABLE wish_votes (
    wishId INTEGER NOT NULL REFERENCES wishes ON DELETE CASCADE, readerId INTEGER NOT NULL,
    followId INTEGER UNIQUE REFERENCES follows ON DELETE CASCADE, isAnswered BOOLEAN NOT NULL DEFAULT 0,
    UNIQUE (wishId, readerId))`,
  'CREATE INDEX wish_votes_by_reader ON wish_votes (readerId)',
  `CREATE TRIGGER wish_ends_with_votes AFTER DELETE ON wish_votes BEGIN
    DELETE FROM wishes WHERE id = old.wishId AND NOT EXISTS (SELECT 1 FROM wish_votes WHERE wishId = old.wishId);
  END`,
  // A followed name that some books have lost, and what they have in its place.
  `CREATE TABLE follow_heirs (
    kind TEXT NOT NULL, target TEXT NOT NULL, heir TEXT NOT NULL, name TEXT NOT NULL, books INTEGER NOT NULL,
    UNIQUE (kind, target, heir))`,
  'CREATE INDEX follow_news_by_book ON follow_news (bookId)',
  `CREATE TRIGGER news_follows_book AFTER INSERT ON book_successors BEGIN
    UPDATE OR REPLACE follow_news SET bookId = new.successor WHERE bookId = new.id;
  END`,
]);
