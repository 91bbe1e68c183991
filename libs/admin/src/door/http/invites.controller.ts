import {
  type InviteDetails,
  inviteSchema,
  type InviteTerms,
  inviteTermsSchema,
  type Page,
  type PageQuery,
  pageQuerySchema,
  pageSchema,
} from '@anaquel/contracts';
import { Access, BotIdentity, Problem } from '@anaquel/platform';
import { type Invite, Invites } from '@anaquel/readers';
import { Body, Controller, Delete, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import {
  ApiCreatedResponse,
  ApiNoContentResponse,
  ApiOkResponse,
  ApiOperation,
  ApiTags,
} from '@nestjs/swagger';
import { INVITE_LINK } from '../links';
import { mapPage } from '../map-page';

@ApiTags('Admin: readers')
@Controller('api/admin/invites')
@Access('admin')
export class InvitesController {
  constructor(
    private readonly invites: Invites,
    private readonly bot: BotIdentity,
  ) {}

  @Get()
  @ApiOperation({ summary: 'List the invites that still work' })
  @ApiOkResponse({ standardSchema: pageSchema(inviteSchema) })
  list(@Query({ schema: pageQuerySchema }) query: PageQuery): Page<InviteDetails> {
    return mapPage(this.invites.list(query), (invite) => this.present(invite));
  }

  @Post()
  @ApiOperation({ summary: 'Make a link that lets its openers in' })
  @ApiCreatedResponse({ standardSchema: inviteSchema })
  create(@Body({ schema: inviteTermsSchema.prefault({}) }) terms: InviteTerms): InviteDetails {
    if (this.bot.id === null) {
      throw new Problem(409, 'no-bot', 'Invites are opened in Telegram. Set TELEGRAM_BOT_TOKEN first.');
    }
    return this.present(this.invites.create(terms));
  }

  @Delete(':id')
  @HttpCode(204)
  @ApiOperation({ summary: 'Revoke an invite; those who used it stay' })
  @ApiNoContentResponse()
  revoke(@Param('id') id: string): void {
    if (!this.invites.get(id)) throw new Problem(404, 'invite-not-found', 'No working invite has this id.');
    this.invites.revoke(id);
  }

  private present(invite: Invite): InviteDetails {
    const { username } = this.bot;
    const url = username && INVITE_LINK.url(username, invite.id);
    return { ...invite, url, expiresAt: new Date(invite.expiresAt).toISOString() };
  }
}
