import { CatalogModule } from '@anaquel/catalog';
import { FileOpener } from '@anaquel/files';
import { Jobs, JobsModule } from '@anaquel/jobs';
import { DataFolder } from '@anaquel/platform';
import { ReadersModule } from '@anaquel/readers';
import { Module } from '@nestjs/common';
import { ChatChannel } from './chat/chat-channel';
import { FileIdCache } from './chat/file-id-cache';
import { FloodPacer } from './chat/flood-pacer';
import { ProgressNotes } from './chat/progress-notes';
import { DeliveryAdmin } from './delivery-admin';
import { DeliveryEvents } from './delivery-events';
import { DownloadLinks } from './downloads/download-links';
import { Downloads } from './downloads/downloads';
import { DownloadsController } from './downloads/downloads.controller';
import { OpenDownloads } from './downloads/open-downloads';
import { DailyQuota } from './ledger/daily-quota';
import { Ledger } from './ledger/ledger';
import { LedgerPruner } from './ledger/ledger-pruner';
import { Receipts } from './ledger/receipts';
import { Totals } from './ledger/totals';
import { MailAddresses } from './mail/mail-addresses';
import { MailChannel } from './mail/mail-channel';
import { MailController } from './mail/mail.controller';
import { PartLinks } from './parts/part-links';
import { Parts } from './parts/parts';
import { PartsController } from './parts/parts.controller';
import { Unpackers } from './parts/unpackers';
import { ReaderEraser } from './reader-eraser';
import { Deliveries } from './requests/deliveries';
import { DeliveriesController } from './requests/deliveries.controller';
import { DeliveryStates } from './requests/delivery-states';
import { Requests } from './requests/requests';
import { Planner } from './scheduling/planner';
import { Scheduler } from './scheduling/scheduler';
import { Settlement } from './scheduling/settlement';
import { Troubles } from './scheduling/troubles';
import { WaitingLines } from './scheduling/waiting-lines';
import { Notices } from './texts/notices';

const opener = {
  provide: FileOpener,
  inject: [DataFolder, Jobs],
  useFactory: (folder: DataFolder, jobs: Jobs) => new FileOpener(folder.path('conversions'), jobs),
};
const shared = [
  Deliveries,
  DeliveryAdmin,
  DeliveryEvents,
  Downloads,
  FileIdCache,
  FloodPacer,
  MailAddresses,
  opener,
];
const requests = [DeliveryStates, Notices, Requests];
const channels = [ChatChannel, DownloadLinks, MailChannel, OpenDownloads, ProgressNotes];
const parts = [PartLinks, Parts, Unpackers];
const ledger = [DailyQuota, Ledger, LedgerPruner, ReaderEraser, Receipts, Totals];
const scheduling = [Planner, Scheduler, Settlement, Troubles, WaitingLines];

/** Needs a global provider of `Sender`. */
@Module({
  imports: [CatalogModule, JobsModule, ReadersModule],
  controllers: [DeliveriesController, DownloadsController, MailController, PartsController],
  providers: [...shared, ...requests, ...channels, ...parts, ...ledger, ...scheduling],
  exports: shared,
})
export class DeliveryModule {}
