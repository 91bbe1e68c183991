import { messageOf, Settings } from '@anaquel/platform';
import { Injectable, Logger, type OnApplicationBootstrap } from '@nestjs/common';
import { CONSOLE_OWNER } from '../people/readers';
import { Sessions } from './sessions';

const logger = new Logger('Access');

/** Greets the owner with a sign-in link at every start, and warns of access settings that would surprise them. */
@Injectable()
export class ConsoleLink implements OnApplicationBootstrap {
  constructor(
    private readonly sessions: Sessions,
    private readonly settings: Settings,
  ) {}

  onApplicationBootstrap(): void {
    const { ACCESS, TELEGRAM_BOT_TOKEN } = this.settings;
    if (ACCESS === 'public' && !TELEGRAM_BOT_TOKEN) {
      logger.warn(
        'ACCESS=public lets in any Telegram account, so it does nothing without TELEGRAM_BOT_TOKEN.',
      );
    }
    try {
      logger.log(`Sign in as the owner (works once, for an hour): ${this.sessions.loginLink(CONSOLE_OWNER)}`);
    } catch (error) {
      logger.error(`Cannot make a sign-in link: ${messageOf(error)}`);
    }
  }
}
