import type { ModuleSchema } from '@anaquel/platform';
import type { MigrationInterface, QueryRunner } from 'typeorm';
import { SentAlertEntity } from './monitoring/sent-alert';

class CreateAdmin implements MigrationInterface {
  readonly name = 'Admin1798800000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      'CREATE TABLE sent_alerts (subject TEXT NOT NULL, adminId INTEGER NOT NULL, PRIMARY KEY (subject, adminId))',
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.dropTable('sent_alerts');
  }
}

/** This module's tables in state.db. */
export const adminSchema: ModuleSchema = { entities: [SentAlertEntity], migrations: [CreateAdmin] };
