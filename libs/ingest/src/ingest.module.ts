import { CatalogModule } from '@anaquel/catalog';
import { Module } from '@nestjs/common';
import { Inbox } from './inbox/inbox';
import { IngestEvents } from './ingest-events';
import { LibraryRegistry } from './libraries/library-registry';
import { ScanQueue } from './scanning/scan-queue';
import { ScanResults } from './scanning/scan-results';
import { Scanner } from './scanning/scanner';
import { Scans } from './scanning/scans';
import { Arrivals } from './store/arrivals';
import { RenameNews } from './store/rename-news';
import { ScanJournal } from './store/scan-journal';

const exported = [Arrivals, IngestEvents, ScanJournal, Scans, Inbox];

@Module({
  imports: [CatalogModule],
  providers: [...exported, LibraryRegistry, RenameNews, Scanner, ScanQueue, ScanResults],
  exports: exported,
})
export class IngestModule {}
