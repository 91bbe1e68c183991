import { CatalogModule } from '@anaquel/catalog';
import { IngestModule } from '@anaquel/ingest';
import { Module } from '@nestjs/common';
import { CatalogAdminController } from './catalog-admin.controller';
import { CurationController } from './curation.controller';

@Module({ imports: [CatalogModule, IngestModule], controllers: [CatalogAdminController, CurationController] })
export class CatalogAdminModule {}
