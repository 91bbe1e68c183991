import { Module } from '@nestjs/common';
import { CatalogAdminModule } from './catalog/catalog-admin.module';
import { DeliveriesAdminModule } from './deliveries/deliveries-admin.module';
import { DoorModule } from './door/door.module';
import { LibrariesAdminModule } from './libraries/libraries-admin.module';
import { MonitoringModule } from './monitoring/monitoring.module';

@Module({
  imports: [CatalogAdminModule, DeliveriesAdminModule, DoorModule, LibrariesAdminModule, MonitoringModule],
})
export class AdminModule {}
