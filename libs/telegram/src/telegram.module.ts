import { Module } from '@nestjs/common';
import { BotModule } from './bot.module';
import { Dispatcher } from './handling/dispatcher';
import { Connection } from './intake/connection';
import { Intake } from './intake/intake';
import { Poller } from './intake/poller';
import { UpdatePool } from './intake/update-pool';
import { WebhookController } from './intake/webhook.controller';
import { Fallbacks } from './readers/fallbacks';

/** Intake, and the bot as readers know it. */
@Module({
  imports: [BotModule],
  controllers: [WebhookController],
  providers: [Dispatcher, UpdatePool, Intake, Poller, Connection, Fallbacks],
  exports: [Intake, Connection],
})
export class TelegramModule {}
