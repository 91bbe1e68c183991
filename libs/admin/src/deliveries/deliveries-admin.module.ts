import { DeliveryModule } from '@anaquel/delivery';
import { Module } from '@nestjs/common';
import { DeliveriesAdminController } from './deliveries-admin.controller';

@Module({ imports: [DeliveryModule], controllers: [DeliveriesAdminController] })
export class DeliveriesAdminModule {}
