import type { ModuleSchema } from '@anaquel/platform';

/** This module's tables in state.db. */
export const telegramSchema: ModuleSchema = { entities: [], migrations: [] };
