import { CatalogModule } from '@anaquel/catalog';
import { DeliveryModule } from '@anaquel/delivery';
import { IngestModule } from '@anaquel/ingest';
import { ReadersModule } from '@anaquel/readers';
import { Module } from '@nestjs/common';
import { CuratedListsModule } from './curated-lists/curated-lists.module';
import { Favorites } from './favorites/favorites';
import { FavoritesController } from './favorites/favorites.controller';
import { Announcer } from './follows/announcer';
import { FollowMatcher } from './follows/follow-matcher';
import { FollowNews } from './follows/follow-news';
import { FollowRenames } from './follows/follow-renames';
import { Follows } from './follows/follows';
import { FollowsController } from './follows/follows.controller';
import { History } from './history/history';
import { HistoryController } from './history/history.controller';
import { HomeShelves } from './home/home-shelves';
import { HomeController } from './home/home.controller';
import { ReadingModule } from './reading/reading.module';
import { ShelfStore } from './shelf-store';
import { WishAnswers } from './wishes/wish-answers';
import { WishEvents } from './wishes/wish-events';
import { Wishes } from './wishes/wishes';
import { WishesController } from './wishes/wishes.controller';

const services = [Favorites, Follows, History, WishAnswers, WishEvents, Wishes];

/** Needs a global provider of `NewsSender`. */
@Module({
  imports: [CatalogModule, CuratedListsModule, DeliveryModule, IngestModule, ReadersModule, ReadingModule],
  controllers: [FavoritesController, FollowsController, HistoryController, HomeController, WishesController],
  providers: [...services, Announcer, FollowMatcher, FollowNews, FollowRenames, HomeShelves, ShelfStore],
  exports: [...services, CuratedListsModule, ReadingModule],
})
export class ShelvesModule {}
