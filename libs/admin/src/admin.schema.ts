import type { ModuleSchema } from '@anaquel/platform';

/** This module's tables in state.db. */
export const adminSchema: ModuleSchema = { entities: [], migrations: [] };
