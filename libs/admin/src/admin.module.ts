import { Module } from '@nestjs/common';
import { CatalogAdminModule } from './catalog/catalog-admin.module';
import { DeliveriesAdminModule } from './deliveries/deliveries-admin.module';
import { DoorModule } from './door/door.module';
import { LibrariesAdminModule } from './libraries/libraries-admin.module';

@Module({ imports: [CatalogAdminModule, DeliveriesAdminModule, DoorModule, LibrariesAdminModule] })
export class AdminModule {}
