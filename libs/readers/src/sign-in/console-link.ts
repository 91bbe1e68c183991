import { messageOf, ServerAddress } from '@anaquel/platform';
import { Injectable, Logger, type OnApplicationBootstrap } from '@nestjs/common';
import { CONSOLE_OWNER } from '../people/readers';
import { Sessions } from './sessions';

const logger = new Logger('Access');

/** Greets the owner with a sign-in link at every start. */
@Injectable()
export class ConsoleLink implements OnApplicationBootstrap {
  constructor(
    private readonly sessions: Sessions,
    private readonly address: ServerAddress,
  ) {}

  onApplicationBootstrap(): void {
    this.address.listening
      .then(() => {
        const link = this.sessions.loginLink(CONSOLE_OWNER);
        logger.log(`Sign in as the owner (works once, for an hour): ${link}`);
      })
      .catch((error: unknown) => logger.error(`Cannot make a sign-in link: ${messageOf(error)}`));
  }
}
