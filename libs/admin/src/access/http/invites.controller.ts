import {
  type InviteChanges,
  inviteChangesSchema,
  type InviteDetails,
  inviteSchema,
  type InviteTerms,
  inviteTermsSchema,
  type Page,
  type PageQuery,
  pageQuerySchema,
  pageSchema,
} from '@anaquel/contracts';
import { Access, BotIdentity, mapPage, Problem } from '@anaquel/platform';
import { type Invite, Invites } from '@anaquel/readers';
import { Body, Controller, Delete, Get, HttpCode, Param, Patch, Post, Query } from '@nestjs/common';
import {
  ApiCreatedResponse,
  ApiNoContentResponse,
  ApiOkResponse,
  ApiOperation,
  ApiTags,
} from '@nestjs/swagger';
import { INVITE_LINK } from '../links';

function found(invite: Invite | null): Invite {
  if (!invite) throw new Problem(404, 'invite-not-found', 'No working invite has this id.');
  return invite;
}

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
  async list(@Query({ schema: pageQuerySchema }) query: PageQuery): Promise<Page<InviteDetails>> {
    return mapPage(await this.invites.list(query), (invite) => this.present(invite));
  }

  @Post()
  @ApiOperation({ summary: 'Make a link that lets its openers in' })
  @ApiCreatedResponse({ standardSchema: inviteSchema })
  async create(@Body({ schema: inviteTermsSchema.prefault({}) }) terms: InviteTerms): Promise<InviteDetails> {
    if (this.bot.id === null) {
      throw new Problem(409, 'no-bot', 'Invites are opened in Telegram. Set TELEGRAM_BOT_TOKEN first.');
    }
    return this.present(await this.invites.create(terms));
  }

  @Patch(':id')
  @ApiOperation({ summary: 'Change an invite, for those who open it from now on' })
  @ApiOkResponse({ standardSchema: inviteSchema })
  async change(
    @Param('id') id: string,
    @Body({ schema: inviteChangesSchema }) changes: InviteChanges,
  ): Promise<InviteDetails> {
    return this.present(found(await this.invites.change(id, changes)));
  }

  @Delete(':id')
  @HttpCode(204)
  @ApiOperation({ summary: 'Revoke an invite; those who used it stay' })
  @ApiNoContentResponse()
  async revoke(@Param('id') id: string): Promise<void> {
    found(await this.invites.get(id));
    await this.invites.revoke(id);
  }

  private present(invite: Invite): InviteDetails {
    const { username } = this.bot;
    const url = username && INVITE_LINK.url(username, invite.id);
    return { ...invite, url, expiresAt: new Date(invite.expiresAt).toISOString() };
  }
}
