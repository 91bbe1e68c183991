import { Access, BotIdentity, Problem, sameSecret, Secrets, Settings } from '@anaquel/platform';
import { Body, Controller, Headers, HttpCode, Post } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import pTimeout from 'p-timeout';
import type { Update } from 'telegraf/types';
import { Intake } from './intake';
import { updateSchema } from './update-schema';

/** Telegram's updates can arrive just after a restart, before it has said who the bot is. */
const GET_ME_WAIT_MS = 3000;

@ApiTags('Telegram')
@Controller('webhook')
export class WebhookController {
  constructor(
    private readonly settings: Settings,
    private readonly secrets: Secrets,
    private readonly identity: BotIdentity,
    private readonly intake: Intake,
  ) {}

  @Post()
  @Access('open')
  @HttpCode(200)
  @ApiOperation({ summary: 'Receive an update from Telegram' })
  @ApiOkResponse({ description: 'The update was taken. After a 503, Telegram sends it again.' })
  async receive(
    @Headers('x-telegram-bot-api-secret-token') secret: string | undefined,
    @Body({ schema: updateSchema }) update: Update,
  ): Promise<void> {
    const isExpected = this.identity.id !== null && this.settings.TELEGRAM_UPDATES === 'webhook';
    if (!isExpected || !sameSecret(secret ?? '', this.secrets.webhookSecret)) {
      throw new Problem(401, 'wrong-webhook-secret', "The webhook's secret is missing or wrong.");
    }
    if (!this.identity.username)
      await pTimeout(this.identity.connected, { milliseconds: GET_ME_WAIT_MS, message: false });
    const acknowledgement = this.identity.username && this.intake.accept(update);
    if (!acknowledgement)
      throw new Problem(503, 'busy', 'The bot cannot take this update now.', { 'retry-after': '1' });
    await acknowledgement;
  }
}
