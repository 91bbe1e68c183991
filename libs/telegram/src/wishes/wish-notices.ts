import { translator } from '@anaquel/i18n';
import { RateLimiter } from '@anaquel/platform';
import { AccessPolicy } from '@anaquel/readers';
import { Wishes, WishEvents } from '@anaquel/shelves';
import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import { Notifier } from '../handling/notifier';
import { wishCard } from './wish-views';

const AT_ONCE = 5;
const PER_SECOND = 1 / 3600;

/** Shows admins a new wish, but not its later votes. In a rush they get a few, and the queue has the rest. */
@Injectable()
export class WishNotices implements OnModuleInit {
  private readonly logger = new Logger('Wishes');
  private readonly pace = new RateLimiter(AT_ONCE, PER_SECOND);

  constructor(
    private readonly events: WishEvents,
    private readonly wishes: Wishes,
    private readonly policy: AccessPolicy,
    private readonly notifier: Notifier,
  ) {}

  onModuleInit(): void {
    this.events.on('opened', (wishId, askerId) => {
      this.show(wishId, askerId).catch((error: unknown) => this.logger.error(error));
    });
  }

  private async show(wishId: number, askerId: number): Promise<void> {
    for (const { readerId, chatId, locale } of this.policy.admins()) {
      const t = await translator(locale, 'wishes');
      const wish = this.wishes.get(wishId);
      if (wish && chatId && readerId !== askerId && this.pace.allows(readerId))
        await this.notifier.send(chatId, wishCard(wish, t, `🔔 ${t('admin.new')}`));
    }
  }
}
