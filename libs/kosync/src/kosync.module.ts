import { CatalogModule } from '@anaquel/catalog';
import { DeliveryModule } from '@anaquel/delivery';
import { DevicesModule } from '@anaquel/readers';
import { ShelvesModule } from '@anaquel/shelves';
import { Module } from '@nestjs/common';
import { DocumentStore } from './documents/document-store';
import { HandedOutFiles } from './documents/handed-out-files';
import { KosyncController } from './kosync.controller';
import { PlaceTranslator } from './places/place-translator';
import { ProgressSync } from './progress-sync';
import { SyncCredential } from './sync-credential';

/** KOReader's progress server. */
@Module({
  imports: [CatalogModule, DeliveryModule, DevicesModule, ShelvesModule],
  controllers: [KosyncController],
  providers: [DocumentStore, HandedOutFiles, PlaceTranslator, ProgressSync, SyncCredential],
})
export class KosyncModule {}
