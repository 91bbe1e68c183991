import { Catalog, HiddenBooks } from '@anaquel/catalog';
import { WHOLE_CATALOG } from '@anaquel/contracts';
import { chooseFile } from '@anaquel/files';
import { messageOf } from '@anaquel/platform';
import { AccessPolicy } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import { failure, type Failure, type Plan } from '../channel';
import { ChatChannel, chatOf } from '../chat/chat-channel';
import { SEND_MESSAGE } from '../chat/chat-jobs';
import { DailyQuota } from '../ledger/daily-quota';
import type { DeliveryRow } from '../ledger/delivery.entity';
import { MAIL_BOOK, MailChannel } from '../mail/mail-channel';
import { Notices } from '../texts/notices';
import type { OpenDelivery } from './waiting-lines';

/** Decides a row's next try, from the catalogue and the policy as they are now. */
@Injectable()
export class Planner {
  constructor(
    private readonly catalog: Catalog,
    private readonly hidden: HiddenBooks,
    private readonly policy: AccessPolicy,
    private readonly quota: DailyQuota,
    private readonly chat: ChatChannel,
    private readonly mail: MailChannel,
    private readonly notices: Notices,
  ) {}

  needsOf(delivery: OpenDelivery): NonNullable<OpenDelivery['needs']> {
    if (!delivery.needs) this.plan(delivery);
    return delivery.needs ?? { job: SEND_MESSAGE };
  }

  /** It touches no library's disk; only the plan's `start` may. */
  plan(delivery: OpenDelivery): Plan | Failure {
    let plan: Plan | Failure;
    try {
      plan = this.planRow(delivery.row);
    } catch (error) {
      plan = failure('gave-up', messageOf(error));
    }
    const lightest = typeof delivery.line === 'number' ? SEND_MESSAGE : MAIL_BOOK;
    delivery.needs = 'job' in plan ? { job: plan.job, upload: plan.upload } : { job: lightest };
    return plan;
  }

  private planRow(row: DeliveryRow): Plan | Failure {
    if (row.status !== 'queued') {
      return {
        job: SEND_MESSAGE,
        start: async (run) => run(SEND_MESSAGE, { to: chatOf(row), notice: await this.notices.of(row) }),
      };
    }
    const book = this.catalog.book(WHOLE_CATALOG, row.bookId);
    if (!book && this.hidden.ids().includes(row.bookId)) return failure('withdrawn', 'The book was hidden');
    const offer = book && chooseFile(book, { format: row.format });
    if (!offer) return failure('book-gone');
    const plan = (row.destination === 'email' ? this.mail : this.chat).plan(row, book, offer);
    return 'job' in plan
      ? { ...plan, start: async (run) => (await this.objection(row)) ?? plan.start(run) }
      : plan;
  }

  /** What was allowed when the book was asked for may have ended since. */
  private async objection(row: DeliveryRow): Promise<Failure | null> {
    const caller = await this.policy.recipient(row.readerId, row.chatId);
    if (!caller) return failure('withdrawn', 'The reader or the group no longer has access');
    if (!this.catalog.book(caller.scope, row.bookId))
      return failure('withdrawn', "Outside the reader's scope");
    return this.quota.stillAllows(caller, row) ? null : failure('quota-reached');
  }
}
