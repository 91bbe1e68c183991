import { CatalogModule } from '@anaquel/catalog';
import { ReadersModule } from '@anaquel/readers';
import { BotModule } from '@anaquel/telegram';
import { Module } from '@nestjs/common';
import { Admissions } from './admissions';
import { AdminNotices } from './chat/admin-notices';
import { Entries } from './chat/entries';
import { EntryScreens } from './chat/entry-screens';
import { EntryViews } from './chat/entry-views';
import { StrangersUpdate } from './chat/strangers.update';
import { GroupNewsUpdate } from './chat/group-news.update';
import { GroupsUpdate } from './chat/groups.update';
import { InvitesUpdate } from './chat/invites.update';
import { LimitsUpdate } from './chat/limits.update';
import { ListsUpdate } from './chat/lists.update';
import { ReadersUpdate } from './chat/readers.update';
import { AccessNotices } from './access-notices';
import { GroupsController } from './http/groups.controller';
import { InvitesController } from './http/invites.controller';
import { ReadersController } from './http/readers.controller';
import { TelegramGroupsModule } from './telegram-groups';

/** How people and groups are let in and limited, from the chat and through the API. */
@Module({
  imports: [BotModule, CatalogModule, ReadersModule, TelegramGroupsModule],
  controllers: [GroupsController, InvitesController, ReadersController],
  providers: [
    Admissions,
    EntryScreens,
    EntryViews,
    AccessNotices,
    Entries,
    AdminNotices,
    StrangersUpdate,
    GroupNewsUpdate,
    GroupsUpdate,
    InvitesUpdate,
    LimitsUpdate,
    ListsUpdate,
    ReadersUpdate,
  ],
})
export class AccessModule {}
