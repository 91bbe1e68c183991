import { CatalogModule } from '@anaquel/catalog';
import { IngestModule } from '@anaquel/ingest';
import { ReadersModule } from '@anaquel/readers';
import { BotModule } from '@anaquel/telegram';
import { Module } from '@nestjs/common';
import { Admissions } from './admissions';
import { CardScreens } from './chat/card-screens';
import { CardViews } from './chat/card-views';
import { EntranceUpdate } from './chat/entrance.update';
import { GroupNewsUpdate } from './chat/group-news.update';
import { GroupsUpdate } from './chat/groups.update';
import { InvitesUpdate } from './chat/invites.update';
import { LimitsUpdate } from './chat/limits.update';
import { ListsUpdate } from './chat/lists.update';
import { ReadersUpdate } from './chat/readers.update';
import { DoorNotices } from './door-notices';
import { GroupWatch } from './group-watch';
import { GroupsController } from './http/groups.controller';
import { InvitesController } from './http/invites.controller';
import { ReadersController } from './http/readers.controller';
import { Holders } from './limits/holders';
import { TagRenames } from './limits/tag-renames';

/** How people and groups are let in and limited, from the chat and through the API. */
@Module({
  imports: [BotModule, CatalogModule, IngestModule, ReadersModule],
  controllers: [GroupsController, InvitesController, ReadersController],
  providers: [
    Admissions,
    CardScreens,
    CardViews,
    DoorNotices,
    GroupWatch,
    Holders,
    TagRenames,
    EntranceUpdate,
    GroupNewsUpdate,
    GroupsUpdate,
    InvitesUpdate,
    LimitsUpdate,
    ListsUpdate,
    ReadersUpdate,
  ],
})
export class DoorModule {}
