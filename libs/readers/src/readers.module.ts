import { Module } from '@nestjs/common';
import { APP_GUARD, DiscoveryModule } from '@nestjs/core';
import { Groups } from './groups/groups';
import { Memberships } from './groups/memberships';
import { AccessGuard } from './http/access.guard';
import { BearerCredential } from './http/bearer-credential';
import { InitDataCredential } from './http/init-data-credential';
import { MeController } from './http/me.controller';
import { SessionsController } from './http/sessions.controller';
import { SignedUrlCredential } from './http/signed-url-credential';
import { AccessRequests } from './people/access-requests';
import { Invites } from './people/invites';
import { OwnerClaim } from './people/owner-claim';
import { Readers } from './people/readers';
import { AccessPolicy } from './policy/access-policy';
import { ReaderEvents } from './reader-events';
import { ConsoleLink } from './sign-in/console-link';
import { Sessions } from './sign-in/sessions';
import { Tokens } from './sign-in/tokens';
import { TagRenames } from './tag-renames/tag-renames';

const services = [
  AccessPolicy,
  AccessRequests,
  Groups,
  Invites,
  Memberships,
  OwnerClaim,
  ReaderEvents,
  Readers,
  Sessions,
  TagRenames,
  Tokens,
];

@Module({
  imports: [DiscoveryModule],
  controllers: [MeController, SessionsController],
  providers: [
    ...services,
    BearerCredential,
    InitDataCredential,
    SignedUrlCredential,
    ConsoleLink,
    { provide: APP_GUARD, useClass: AccessGuard },
  ],
  exports: services,
})
export class ReadersModule {}
