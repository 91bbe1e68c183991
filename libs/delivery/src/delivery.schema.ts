import type { ModuleSchema } from '@anaquel/platform';
import { CreateDeliveries } from './ledger/create-deliveries';
import { DeliveryEntity } from './ledger/delivery-row';

/** This module's tables in state.db. */
export const deliverySchema: ModuleSchema = { entities: [DeliveryEntity], migrations: [CreateDeliveries] };
