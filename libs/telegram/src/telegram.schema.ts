import { type ModuleSchema, sqlMigration } from '@anaquel/platform';
import { CoverPhoto } from './cards/cover-photo.entity';
import { LongQuery } from './lists/long-query.entity';
import { RegisteredMenu } from './menus/registered-menu.entity';

const STATEMENTS = [
  `CREATE TABLE cover_photos (
    botId INTEGER NOT NULL, bookId TEXT NOT NULL, version TEXT NOT NULL, fileId TEXT NOT NULL,
    PRIMARY KEY (botId, bookId)) WITHOUT ROWID`,
  `CREATE TABLE long_queries (
    id INTEGER PRIMARY KEY AUTOINCREMENT, readerId INTEGER NOT NULL, chatId INTEGER NOT NULL, text TEXT NOT NULL)`,
  `CREATE TABLE registered_menus (
    botId INTEGER NOT NULL, chatId INTEGER NOT NULL, name TEXT NOT NULL, digest TEXT NOT NULL,
    PRIMARY KEY (botId, chatId, name)) WITHOUT ROWID`,
];

/** This module's tables in state.db. */
export const telegramSchema: ModuleSchema = {
  entities: [CoverPhoto, LongQuery, RegisteredMenu],
  migrations: [sqlMigration('Telegram1798800000000', STATEMENTS)],
};
