import type { ModuleSchema } from '@anaquel/platform';
import { DeliveryRow } from './ledger/delivery.entity';
import { migrations } from './ledger/migrations';

/** This module's tables in state.db. */
export const deliverySchema: ModuleSchema = { entities: [DeliveryRow], migrations };
