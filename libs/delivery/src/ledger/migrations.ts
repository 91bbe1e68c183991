import { sqlMigration } from '@anaquel/platform';

const STATEMENTS = [
  `CREATE TABLE deliveries (
    id INTEGER PRIMARY KEY, requestedAt INTEGER NOT NULL, readerId INTEGER NOT NULL,
    bookId TEXT NOT NULL, title TEXT NOT NULL, format TEXT NOT NULL, size INTEGER NOT NULL,
    locale TEXT NOT NULL, destination TEXT NOT NULL, chatId INTEGER, threadId INTEGER,
    inSeries INTEGER NOT NULL, requestKey TEXT, status TEXT NOT NULL, open INTEGER NOT NULL,
    reason TEXT, detail TEXT, attempts INTEGER NOT NULL, turn INTEGER NOT NULL, noteId INTEGER
  )`,
  `CREATE TABLE delivery_days (
    day TEXT PRIMARY KEY, sent INTEGER NOT NULL, failed INTEGER NOT NULL, downloads INTEGER NOT NULL,
    mailed INTEGER NOT NULL, cacheHits INTEGER NOT NULL, bytesUploaded INTEGER NOT NULL, bytesSaved INTEGER NOT NULL
  ) WITHOUT ROWID`,
  'CREATE TABLE delivery_pause (paused INTEGER PRIMARY KEY)',
  'CREATE TABLE forgotten_quotas (readerId INTEGER PRIMARY KEY, dayStart INTEGER NOT NULL, books INTEGER NOT NULL)',
  'CREATE TABLE mail_addresses (readerId INTEGER PRIMARY KEY, address TEXT NOT NULL)',
  `CREATE TABLE file_ids (
    bookId TEXT NOT NULL, format TEXT NOT NULL, botId INTEGER NOT NULL, fileId TEXT NOT NULL,
    version TEXT NOT NULL, name TEXT NOT NULL, size INTEGER NOT NULL, sha256 TEXT,
    PRIMARY KEY (bookId, format, botId)
  ) WITHOUT ROWID`,
  'CREATE INDEX deliveries_by_reader ON deliveries (readerId)',
  'CREATE INDEX deliveries_by_status ON deliveries (status)',
  'CREATE INDEX deliveries_open ON deliveries (id) WHERE open = 1',
  "CREATE INDEX deliveries_to_mail ON deliveries (id) WHERE destination = 'email' AND status = 'queued'",
  'CREATE INDEX deliveries_by_key ON deliveries (requestKey) WHERE requestKey IS NOT NULL',
];

export const migrations = [
  sqlMigration('Deliveries1798800000000', STATEMENTS),
  sqlMigration('DeliveryChannels1798900000400', [
    'ALTER TABLE deliveries ADD COLUMN endedAt INTEGER',
    'ALTER TABLE deliveries ADD COLUMN anyFormat INTEGER NOT NULL DEFAULT 0',
    'DROP INDEX deliveries_to_mail',
    'ALTER TABLE file_ids ADD COLUMN stamp TEXT',
    'ALTER TABLE forgotten_quotas ADD COLUMN mailings INTEGER NOT NULL DEFAULT 0',
  ]),
];
