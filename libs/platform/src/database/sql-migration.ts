import type { MigrationInterface, QueryRunner } from 'typeorm';

/** A migration that runs these statements. Its `name` ends in a 13-digit timestamp, which orders it. */
export function sqlMigration(name: string, statements: string[]): new () => MigrationInterface {
  return class implements MigrationInterface {
    readonly name = name;

    async up(runner: QueryRunner): Promise<void> {
      for (const statement of statements) await runner.query(statement);
    }

    down(): Promise<void> {
      return Promise.reject(new Error('Migrations are not undone. Restore the snapshot from before it.'));
    }
  };
}
