import { AdminModule, adminSchema } from '@anaquel/admin';
import { CatalogModule, catalogSchema, CoversModule } from '@anaquel/catalog';
import { DeliveryModule, deliverySchema } from '@anaquel/delivery';
import { IngestModule, ingestSchema } from '@anaquel/ingest';
import { KosyncModule, kosyncSchema } from '@anaquel/kosync';
import { OpdsModule } from '@anaquel/opds';
import { ReadersModule, readersSchema } from '@anaquel/readers';
import { ShelvesModule, shelvesSchema } from '@anaquel/shelves';
import { TelegramModule, telegramSchema } from '@anaquel/telegram';
import { PlatformModule, type Settings } from '@anaquel/platform';
import { type DynamicModule, Module } from '@nestjs/common';
import { HealthController } from './http/health.controller';
import { ListenModule } from './http/listen.module';
import { SenderModule } from './sender.module';
import { TagRenamesModule } from './tag-renames.module';

export const stateSchemas = [
  adminSchema,
  catalogSchema,
  deliverySchema,
  ingestSchema,
  kosyncSchema,
  readersSchema,
  shelvesSchema,
  telegramSchema,
];

@Module({})
export class AppModule {
  static forRoot(settings: Settings): DynamicModule {
    return {
      module: AppModule,
      imports: [
        PlatformModule.forRoot(settings, stateSchemas),
        ListenModule,
        CatalogModule,
        CoversModule,
        ReadersModule,
        IngestModule,
        TagRenamesModule,
        SenderModule,
        DeliveryModule,
        ShelvesModule,
        OpdsModule,
        KosyncModule,
        TelegramModule,
        AdminModule,
      ],
      controllers: [HealthController],
    };
  }
}
