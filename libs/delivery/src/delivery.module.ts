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
import { MailAddresses } from './mail/mail-addresses';
import { MailQueue } from './mail/mail-queue';
import { MailController } from './mail/mail.controller';
import { Mailer } from './mail/mailer';
import { Mailings } from './mail/mailings';
import { ReaderEraser } from './reader-eraser';
import { ChatLines } from './scheduling/chat-lines';
import { FloodPacer } from './scheduling/flood-pacer';
import { Planner } from './scheduling/planner';
import { ProgressNotes } from './scheduling/progress-notes';
import { Scheduler } from './scheduling/scheduler';
import { Settlement } from './scheduling/settlement';
import { Troubles } from './scheduling/troubles';
import { FailureNotices } from './texts/failure-notices';

const shared = [
  Deliveries,
  DeliveryAdmin,
  DeliveryEvents,
  Downloads,
  FileIdCache,
  FloodPacer,
  MailAddresses,
  Mailings,
];
const ledger = [DailyQuota, Ledger, LedgerPruner, ReaderEraser, Receipts, Totals];
const scheduling = [ChatLines, Planner, ProgressNotes, Scheduler, Settlement, Troubles];

/** Needs a global provider of `Sender`. */
@Module({
  imports: [CatalogModule, ReadersModule],
  controllers: [DeliveriesController, DownloadsController, MailController],
  providers: [...shared, ...ledger, ...scheduling, DownloadLinks, FailureNotices, Mailer, MailQueue],
  exports: shared,
})
export class DeliveryModule {}
