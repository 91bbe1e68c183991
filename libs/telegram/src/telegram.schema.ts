import type { ModuleSchema } from '@anaquel/platform';
import type { MigrationInterface, QueryRunner } from 'typeorm';
import { CoverPhoto } from './cards/cover-photo.entity';
import { LongQuery } from './lists/long-query.entity';
import { RegisteredMenu } from './menus/registered-menu.entity';

class CreateTelegramTables implements MigrationInterface {
  readonly name = 'Telegram1798800000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE cover_photos (
      botId INTEGER NOT NULL, bookId TEXT NOT NULL, version TEXT NOT NULL, fileId TEXT NOT NULL,
      PRIMARY KEY (botId, bookId)) WITHOUT ROWID`);
    await runner.query(`CREATE TABLE long_queries (
      id INTEGER PRIMARY KEY AUTOINCREMENT, readerId INTEGER NOT NULL, chatId INTEGER NOT NULL, text TEXT NOT NULL)`);
    await runner.query(`CREATE TABLE registered_menus (
      botId INTEGER NOT NULL, chatId INTEGER NOT NULL, name TEXT NOT NULL, digest TEXT NOT NULL,
      PRIMARY KEY (botId, chatId, name)) WITHOUT ROWID`);
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const table of ['cover_photos', 'long_queries', 'registered_menus']) await runner.dropTable(table);
  }
}

/** This module's tables in state.db. */
export const telegramSchema: ModuleSchema = {
  entities: [CoverPhoto, LongQuery, RegisteredMenu],
  migrations: [CreateTelegramTables],
};
