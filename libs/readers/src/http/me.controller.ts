import { type Me, meSchema, preferenceChangesSchema, type Preferences } from '@anaquel/contracts';
import { LOCALES, matchLocale } from '@anaquel/i18n';
import { Access, BotIdentity, type Caller, CurrentCaller, Problem } from '@anaquel/platform';
import { Body, Controller, Get, Patch } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { Readers } from '../people/readers';
import { AccessPolicy } from '../policy/access-policy';

@ApiTags('Sign-in')
@Controller('api/me')
@Access('reader')
export class MeController {
  constructor(
    private readonly readers: Readers,
    private readonly policy: AccessPolicy,
    private readonly bot: BotIdentity,
  ) {}

  @Get()
  @ApiOperation({ summary: 'Who the caller is, and their preferences' })
  @ApiOkResponse({ standardSchema: meSchema })
  me(@CurrentCaller() { readerId, role, chatId, mayAddBooks }: Caller): Me {
    return {
      id: readerId,
      name: this.readers.get(readerId)?.name ?? '',
      role,
      locale: this.policy.localeOf(readerId),
      hasChat: chatId !== null,
      mayAddBooks,
      botUsername: this.bot.username,
      ...this.readers.preferences(readerId),
    };
  }

  @Patch()
  @ApiOperation({ summary: "Change the caller's preferences" })
  @ApiOkResponse({ standardSchema: meSchema })
  change(
    @CurrentCaller() caller: Caller,
    @Body({ schema: preferenceChangesSchema }) changes: Partial<Preferences>,
  ): Me {
    if (changes.language && !matchLocale(changes.language)) {
      throw new Problem(400, 'invalid-request', `language: must be one of ${LOCALES.join(', ')}`);
    }
    this.readers.setPreferences(caller.readerId, changes);
    return this.me(caller);
  }
}
