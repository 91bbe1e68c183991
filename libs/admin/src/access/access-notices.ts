import { type Locale, translator, type Translator } from '@anaquel/i18n';
import { AccessPolicy } from '@anaquel/readers';
import { Notifier, type Text, type View } from '@anaquel/telegram';
import { Injectable, Logger } from '@nestjs/common';

const logger = new Logger('Access');

/** The messages about access, in one language. */
export interface Words {
  t: Translator<'access'>;
  locale: Locale;
}

export async function wordsIn(locale: Locale): Promise<Words> {
  return { t: await translator(locale, 'access'), locale };
}

type Notice = (words: Words) => View | Text | Promise<View | Text>;

/** Writes to people other than the one being answered, each in their language. Nothing waits for it. */
@Injectable()
export class AccessNotices {
  constructor(
    private readonly policy: AccessPolicy,
    private readonly notifier: Notifier,
  ) {}

  tell(readerId: number, notice: Notice): void {
    wordsIn(this.policy.localeOf(readerId))
      .then(async (words) => this.notifier.send(readerId, await notice(words)))
      .catch((error: unknown) => logger.error(`Could not write to chat ${readerId}`, error));
  }

  tellAdmins(notice: Notice): void {
    for (const { readerId } of this.policy.admins()) this.tell(readerId, notice);
  }
}
