import { CatalogModule } from '@anaquel/catalog';
import { IngestModule } from '@anaquel/ingest';
import { ReadersModule } from '@anaquel/readers';
import { Module } from '@nestjs/common';
import { BookOfTheMonth } from '../book-club/book-of-the-month';
import { WeeklyPosts } from '../book-club/weekly-posts';
import { CuratedLists } from './curated-lists';
import { CuratedListsController } from './curated-lists.controller';
import { ListAccess } from './list-access';
import { ListStore } from './list-store';
import { ListViewers } from './list-viewers';
import { ListedBooks } from './listed-books';

const services = [BookOfTheMonth, CuratedLists, ListedBooks, ListViewers, WeeklyPosts];

@Module({
  imports: [CatalogModule, IngestModule, ReadersModule],
  controllers: [CuratedListsController],
  providers: [...services, ListAccess, ListStore],
  exports: services,
})
export class CuratedListsModule {}
