import { IngestModule } from '@anaquel/ingest';
import { Module } from '@nestjs/common';
import { LibrariesController } from './libraries.controller';
import { StatusController } from './status.controller';

@Module({ imports: [IngestModule], controllers: [LibrariesController, StatusController] })
export class LibrariesAdminModule {}
