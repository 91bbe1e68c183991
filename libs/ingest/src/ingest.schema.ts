import type { ModuleSchema } from '@anaquel/platform';
import type { MigrationInterface, QueryRunner } from 'typeorm';
import { LibraryEntity } from './store/entities';

const TABLES = {
  libraries: `(
    id TEXT PRIMARY KEY, root TEXT NOT NULL, parentId TEXT, given BOOLEAN NOT NULL, marks TEXT NOT NULL,
    books INTEGER NOT NULL, lookedAt INTEGER, lastScan TEXT, outage TEXT)`,
  book_places: `(
    bookId TEXT PRIMARY KEY, libraryId TEXT NOT NULL, place TEXT NOT NULL, version TEXT NOT NULL,
    fingerprints TEXT NOT NULL, addedAt INTEGER NOT NULL);
    CREATE INDEX book_places_by_library ON book_places (libraryId)`,
  scan_problems: `(
    libraryId TEXT NOT NULL, path TEXT NOT NULL, version TEXT NOT NULL, cause TEXT NOT NULL,
    detail TEXT NOT NULL, effect TEXT NOT NULL, PRIMARY KEY (libraryId, path)) WITHOUT ROWID`,
  arrivals: '(bookId TEXT PRIMARY KEY, libraryId TEXT NOT NULL, mark INTEGER UNIQUE)',
  calibre_tags: '(libraryId TEXT PRIMARY KEY, namesById TEXT NOT NULL)',
  untold_renames: '(renames TEXT NOT NULL)',
};

class CreateIngest implements MigrationInterface {
  readonly name = 'Ingest1798800000000';

  async up(runner: QueryRunner): Promise<void> {
    for (const [name, definition] of Object.entries(TABLES)) {
      for (const statement of `CREATE TABLE ${name} ${definition}`.split(';')) await runner.query(statement);
    }
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const name of Object.keys(TABLES)) await runner.dropTable(name);
  }
}

/** This module's tables in state.db. */
export const ingestSchema: ModuleSchema = { entities: [LibraryEntity], migrations: [CreateIngest] };
