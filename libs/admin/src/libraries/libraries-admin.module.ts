import { CatalogModule } from '@anaquel/catalog';
import { IngestModule } from '@anaquel/ingest';
import { ReadersModule } from '@anaquel/readers';
import { Module } from '@nestjs/common';
import { LibrariesController } from './libraries.controller';
import { StatusReport } from './status-report';
import { StatusController } from './status.controller';

@Module({
  imports: [CatalogModule, IngestModule, ReadersModule],
  controllers: [LibrariesController, StatusController],
  providers: [StatusReport],
  exports: [StatusReport],
})
export class LibrariesAdminModule {}
