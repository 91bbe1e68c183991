import { Module } from '@nestjs/common';
import { AccessModule } from './access/access.module';
import { CatalogAdminModule } from './catalog/catalog-admin.module';
import { DeliveriesAdminModule } from './deliveries/deliveries-admin.module';
import { LibrariesAdminModule } from './libraries/libraries-admin.module';
import { MonitoringModule } from './monitoring/monitoring.module';

@Module({
  imports: [AccessModule, CatalogAdminModule, DeliveriesAdminModule, LibrariesAdminModule, MonitoringModule],
})
export class AdminModule {}
