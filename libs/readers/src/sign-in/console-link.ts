import { messageOf, ServerAddress, Settings } from '@anaquel/platform';
import { Injectable, Logger, type OnApplicationBootstrap } from '@nestjs/common';
import { CONSOLE_OWNER } from '../people/readers';
import { Sessions } from './sessions';

const SAFE_TOKEN_LENGTH = 16;

const logger = new Logger('Access');

/** Greets the owner with a sign-in link at every start, and warns of access settings that would surprise them. */
@Injectable()
export class ConsoleLink implements OnApplicationBootstrap {
  constructor(
    private readonly sessions: Sessions,
    private readonly address: ServerAddress,
    private readonly settings: Settings,
  ) {}

  onApplicationBootstrap(): void {
    const { ACCESS, ADMIN_TOKEN, TELEGRAM_BOT_TOKEN } = this.settings;
    if (ADMIN_TOKEN && ADMIN_TOKEN.length < SAFE_TOKEN_LENGTH) {
      logger.warn(
        `ADMIN_TOKEN is short enough to guess. Use ${SAFE_TOKEN_LENGTH} or more random characters.`,
      );
    }
    if (ACCESS === 'public' && !TELEGRAM_BOT_TOKEN) {
      logger.warn(
        'ACCESS=public lets in any Telegram account, so it does nothing without TELEGRAM_BOT_TOKEN.',
      );
    }
    this.address.listening
      .then(() => {
        const link = this.sessions.loginLink(CONSOLE_OWNER);
        logger.log(`Sign in as the owner (works once, for an hour): ${link}`);
      })
      .catch((error: unknown) => logger.error(`Cannot make a sign-in link: ${messageOf(error)}`));
  }
}
