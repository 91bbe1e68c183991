import { type ModuleSchema, sqlMigration } from '@anaquel/platform';
import { Group } from './groups/group.entity';
import { Invite } from './people/invite.entity';
import { Reader } from './people/reader.entity';

const STATEMENTS = [
  `CREATE TABLE readers (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, username TEXT, telegramLanguage TEXT, language TEXT,
    preferredFormat TEXT, role TEXT NOT NULL, scope TEXT, dailyQuota INTEGER, mayAddBooks BOOLEAN NOT NULL,
    cardGroupId INTEGER, cardCheckedAt INTEGER, request TEXT, createdAt INTEGER NOT NULL)`,
  'CREATE INDEX readers_by_role ON readers (role)',
  'CREATE INDEX readers_by_request ON readers (request) WHERE request IS NOT NULL',
  `CREATE TABLE reader_groups (
    id INTEGER PRIMARY KEY, title TEXT NOT NULL, allowed BOOLEAN NOT NULL, scope TEXT NOT NULL,
    language TEXT, filesAllowed BOOLEAN NOT NULL, membersAreReaders BOOLEAN NOT NULL, dailyQuota INTEGER,
    botIsAdmin BOOLEAN NOT NULL)`,
  `CREATE TABLE invites (
    id TEXT PRIMARY KEY, uses INTEGER NOT NULL, maxUses INTEGER NOT NULL, expiresAt INTEGER NOT NULL,
    scope TEXT NOT NULL, dailyQuota INTEGER)`,
  'CREATE TABLE tokens (id TEXT PRIMARY KEY, kind TEXT NOT NULL, readerId INTEGER NOT NULL, expiresAt INTEGER)',
  'CREATE INDEX tokens_by_reader ON tokens (readerId, kind)',
];

/** This module's tables in state.db. */
export const readersSchema: ModuleSchema = {
  entities: [Reader, Group, Invite],
  migrations: [
    sqlMigration('Readers1798800000000', STATEMENTS),
    sqlMigration('ReaderSignOuts1798910000000', [
      'ALTER TABLE readers ADD signOuts INTEGER NOT NULL DEFAULT 0',
    ]),
    sqlMigration('ReadingLanguages1798910000001', [
      "ALTER TABLE readers ADD readingLanguages TEXT NOT NULL DEFAULT '[]'",
    ]),
  ],
};
