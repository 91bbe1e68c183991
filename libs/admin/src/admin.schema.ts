import { type ModuleSchema, sqlMigration } from '@anaquel/platform';

/** This module's tables in state.db. */
export const adminSchema: ModuleSchema = {
  entities: [],
  migrations: [
    sqlMigration('Admin1798800000000', [
      'CREATE TABLE sent_alerts (subject TEXT NOT NULL, adminId INTEGER NOT NULL, PRIMARY KEY (subject, adminId))',
    ]),
  ],
};
