import type { ModuleSchema } from '@anaquel/platform';

/** This module's tables in state.db. */
export const opdsSchema: ModuleSchema = { entities: [], migrations: [] };
