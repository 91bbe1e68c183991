import { CatalogModule } from '@anaquel/catalog';
import { Module } from '@nestjs/common';
import { Adders } from './inbox/adders';
import { Inbox } from './inbox/inbox';
import { InboxEditor } from './inbox/inbox-editor';
import { InboxController } from './inbox/inbox.controller';
import { Staging } from './inbox/staging';
import { IngestEvents } from './ingest-events';
import { LibraryRegistry } from './libraries/library-registry';
import { ScanQueue } from './queue/scan-queue';
import { LibraryStatuses } from './queue/library-statuses';
import { ScanLauncher } from './queue/scan-launcher';
import { Scans } from './queue/scans';
import { Arrivals } from './store/arrivals';
import { BookEdits } from './store/book-edits';
import { RenameNews } from './store/rename-news';
import { ScanJournal } from './store/scan-journal';

const exported = [Arrivals, BookEdits, IngestEvents, ScanJournal, Scans, Inbox];

@Module({
  imports: [CatalogModule],
  controllers: [InboxController],
  providers: [
    ...exported,
    Adders,
    InboxEditor,
    Staging,
    LibraryRegistry,
    RenameNews,
    ScanLauncher,
    ScanQueue,
    LibraryStatuses,
  ],
  exports: exported,
})
export class IngestModule {}
