import { CatalogModule } from '@anaquel/catalog';
import { Module } from '@nestjs/common';
import { CatalogAdminController } from './catalog-admin.controller';

@Module({ imports: [CatalogModule], controllers: [CatalogAdminController] })
export class CatalogAdminModule {}
