import { CatalogModule, CoversModule } from '@anaquel/catalog';
import { DeliveryModule } from '@anaquel/delivery';
import { IngestModule } from '@anaquel/ingest';
import { DevicesModule, ReadersModule } from '@anaquel/readers';
import { ShelvesModule } from '@anaquel/shelves';
import { Module } from '@nestjs/common';
import { BotModule } from './bot.module';
import { Cards } from './cards/cards';
import { CardsUpdate } from './cards/cards.update';
import { CoverPhotos } from './cards/cover-photos';
import { curatedListProviders } from './curated-lists/providers';
import { DevicesUpdate } from './devices/devices.update';
import { MailUpdate } from './devices/mail.update';
import { TelegramNewsModule } from './follows/telegram-news';
import { FollowsUpdate } from './follows/follows.update';
import { Dispatcher } from './handling/dispatcher';
import { FileBatches } from './inbox/file-batches';
import { InboxUpdate } from './inbox/inbox.update';
import { BotConnection } from './intake/bot-connection';
import { Intake } from './intake/intake';
import { Poller } from './intake/poller';
import { UpdatePool } from './intake/update-pool';
import { WebhookController } from './intake/webhook.controller';
import { BookLists } from './lists/book-lists';
import { ListSources } from './lists/list-sources';
import { ListSubjects } from './lists/list-subjects';
import { Lists } from './lists/lists';
import { ListsUpdate } from './lists/lists.update';
import { NameLists } from './lists/name-lists';
import { ShelfLists } from './lists/shelf-lists';
import { AccountUpdate } from './readers/account.update';
import { Fallbacks } from './readers/fallbacks';
import { InlineUpdate } from './readers/inline.update';
import { RequestsUpdate } from './readers/requests.update';
import { SettingsUpdate } from './readers/settings.update';
import { WishNotices } from './wishes/wish-notices';
import { WishQueueUpdate } from './wishes/wish-queue.update';
import { WishReplies } from './wishes/wish-replies';
import { WishesUpdate } from './wishes/wishes.update';
import { ReadingLists } from './reading/reading-lists';
import { ReadingUpdate } from './reading/reading.update';

const intake = [Dispatcher, UpdatePool, Intake, Poller, BotConnection];
const views = [
  Cards,
  CoverPhotos,
  Lists,
  ListSources,
  BookLists,
  NameLists,
  ShelfLists,
  ReadingLists,
  ListSubjects,
];
const wishes = [WishesUpdate, WishQueueUpdate, WishNotices, WishReplies];
const handlers = [
  RequestsUpdate,
  InlineUpdate,
  CardsUpdate,
  ListsUpdate,
  ...curatedListProviders,
  ReadingUpdate,
  SettingsUpdate,
  AccountUpdate,
  DevicesUpdate,
  MailUpdate,
  FollowsUpdate,
  InboxUpdate,
  FileBatches,
  Fallbacks,
];

/** Intake, and the bot as readers know it. */
@Module({
  imports: [
    BotModule,
    CatalogModule,
    CoversModule,
    DeliveryModule,
    DevicesModule,
    IngestModule,
    ReadersModule,
    ShelvesModule,
    TelegramNewsModule,
  ],
  controllers: [WebhookController],
  providers: [...intake, ...views, ...wishes, ...handlers],
  exports: [Intake, BotConnection],
})
export class TelegramModule {}
