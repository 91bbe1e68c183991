import { type ModuleSchema, sqlMigration } from '@anaquel/platform';
import { SentAlertEntity } from './monitoring/sent-alert';

/** This module's tables in state.db. */
export const adminSchema: ModuleSchema = {
  entities: [SentAlertEntity],
  migrations: [
    sqlMigration('Admin1798800000000', [
      'CREATE TABLE sent_alerts (subject TEXT NOT NULL, adminId INTEGER NOT NULL, PRIMARY KEY (subject, adminId))',
    ]),
  ],
};
