import { CatalogModule, CoversModule } from '@anaquel/catalog';
import { DeliveryModule } from '@anaquel/delivery';
import { IngestModule } from '@anaquel/ingest';
import { ReadersModule } from '@anaquel/readers';
import { BotModule, TelegramModule } from '@anaquel/telegram';
import { Module } from '@nestjs/common';
import { DailyCopies } from '../backups/daily-copies';
import { LibrariesAdminModule } from '../libraries/libraries-admin.module';
import { ActivityReport } from './activity-report';
import { Alerts } from './alerts';
import { MonitoringController } from './monitoring.controller';
import { OwnerUpdate } from './owner.update';
import { SearchTimes } from './search-times';
import { SentAlerts } from './sent-alerts';

/** What the owner sees of the running system: in the API, in Prometheus and in the chat. */
@Module({
  imports: [
    BotModule,
    CatalogModule,
    CoversModule,
    DeliveryModule,
    IngestModule,
    LibrariesAdminModule,
    ReadersModule,
    TelegramModule,
  ],
  controllers: [MonitoringController],
  providers: [ActivityReport, Alerts, DailyCopies, OwnerUpdate, SearchTimes, SentAlerts],
})
export class MonitoringModule {}
