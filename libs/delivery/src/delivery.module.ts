import { CatalogModule } from '@anaquel/catalog';
import { ReadersModule } from '@anaquel/readers';
import { Module } from '@nestjs/common';
import { Deliveries } from './deliveries';
import { DeliveriesController } from './deliveries.controller';
import { DeliveryAdmin } from './delivery-admin';
import { DeliveryEvents } from './delivery-events';
import { DownloadLinks } from './downloads/download-links';
import { Downloads } from './downloads/downloads';
import { DownloadsController } from './downloads/downloads.controller';
import { FileIdCache } from './file-id-cache';
import { DailyQuota } from './ledger/daily-quota';
import { Ledger } from './ledger/ledger';
import { LedgerPruner } from './ledger/ledger-pruner';
import { Receipts } from './ledger/receipts';
import { Totals } from './ledger/totals';
import { ReaderEraser } from './reader-eraser';
import { ChatLines } from './scheduling/chat-lines';
import { FloodPacer } from './scheduling/flood-pacer';
import { Planner } from './scheduling/planner';
import { ProgressNotes } from './scheduling/progress-notes';
import { Scheduler } from './scheduling/scheduler';
import { Settlement } from './scheduling/settlement';
import { Troubles } from './scheduling/troubles';
import { FailureNotices } from './texts/failure-notices';

const shared = [Deliveries, DeliveryAdmin, DeliveryEvents, Downloads, FileIdCache, FloodPacer];
const ledger = [DailyQuota, Ledger, LedgerPruner, ReaderEraser, Receipts, Totals];
const scheduling = [ChatLines, Planner, ProgressNotes, Scheduler, Settlement, Troubles];

/** Needs a global provider of `Sender`. */
@Module({
  imports: [CatalogModule, ReadersModule],
  controllers: [DeliveriesController, DownloadsController],
  providers: [...shared, ...ledger, ...scheduling, DownloadLinks, FailureNotices],
  exports: shared,
})
export class DeliveryModule {}
