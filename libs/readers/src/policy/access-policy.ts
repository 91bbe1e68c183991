import { isRestricted, type Scope, WHOLE_CATALOG } from '@anaquel/contracts';
import { type Locale, resolveLocale } from '@anaquel/i18n';
import { BotIdentity, type Caller, Settings } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { Groups } from '../groups/groups';
import { LibraryCards } from '../groups/library-cards';
import { CONSOLE_OWNER, Readers } from '../people/readers';
import type { TelegramUser } from '../people/telegram-user';
import type { Group } from '../store/entities';

export type Refusal = 'stranger' | 'blocked' | 'group-not-allowed';

export type Admission = { group: Group | null; locale: Locale } & (
  { caller: Caller; refusal?: undefined } | { caller: null; refusal: Refusal }
);

const NO_BOOKS: Scope = { libraries: [], allowedTags: [], barredTags: [] };

function inForce(scope: Scope | null | undefined): Scope {
  if (scope?.onHold) return NO_BOOKS;
  return scope && isRestricted(scope) ? scope : WHOLE_CATALOG;
}

/** Decides who gets in and what they may see, for every interface. A warm decision reads only caches. */
@Injectable()
export class AccessPolicy {
  constructor(
    private readonly readers: Readers,
    private readonly groups: Groups,
    private readonly cards: LibraryCards,
    private readonly settings: Settings,
    private readonly bot: BotIdentity,
  ) {}

  /**
   * For the sender of an update or a request: a Telegram user, or the id that a credential names.
   * In a group the caller has the group's scope, whoever they are. Nothing is stored about a stranger.
   */
  async admit(who: TelegramUser | number, groupId?: number): Promise<Admission> {
    const [id, user] = typeof who === 'number' ? [who] : [who.id, who];
    const isPublic = this.settings.ACCESS === 'public';
    if (!isPublic && !user?.is_bot && this.readers.roleOf(id) === 'guest') await this.cards.refresh(id);

    const group = (groupId === undefined ? null : this.groups.get(groupId)) ?? null;
    const reader = this.readers.get(id);
    const locale = resolveLocale(
      reader?.language,
      group?.language,
      user?.language_code ?? reader?.telegramLanguage,
    );
    const refuse = (refusal: Refusal): Admission => ({ caller: null, refusal, group, locale });

    if (this.readers.roleOf(id) === 'blocked') return refuse('blocked');
    if (groupId !== undefined && !group?.allowed && !isPublic) return refuse('group-not-allowed');
    // A group's anonymous admins and its channels all write under a few bot accounts.
    const caller = user?.is_bot ? null : this.callerIn(id, locale);
    if (!caller) return refuse('stranger');
    if (user) this.readers.remember(user);
    if (group?.allowed) caller.scope = inForce(group.scope);
    return { caller, group, locale };
  }

  /** For work done on a reader's behalf, outside any group. Null for the blocked and for strangers. */
  callerFor(readerId: number): Caller | null {
    return this.callerIn(readerId, this.localeOf(readerId));
  }

  localeOf(readerId: number): Locale {
    const reader = this.readers.get(readerId);
    return resolveLocale(reader?.language, reader?.telegramLanguage);
  }

  /** The admins with a Telegram account. */
  admins(): Caller[] {
    return this.readers.adminIds().flatMap((id) => this.callerFor(id) ?? []);
  }

  private callerIn(id: number, locale: Locale): Caller | null {
    const role = this.readers.roleOf(id);
    if (role === 'blocked') return null;
    const needsCard = role === 'guest' && this.settings.ACCESS === 'private';
    const card = needsCard ? this.cards.groupOf(id) : undefined;
    if (needsCard && !card) return null;

    const reader = this.readers.get(id);
    const isAdmin = role === 'admin';
    return {
      readerId: id,
      role: isAdmin ? 'admin' : 'reader',
      chatId: id === CONSOLE_OWNER || this.bot.id === null ? null : id,
      scope: isAdmin ? WHOLE_CATALOG : inForce(reader?.scope ?? card?.scope),
      locale,
      preferredFormat: reader?.preferredFormat ?? null,
      dailyQuota: isAdmin ? null : (reader?.dailyQuota ?? card?.dailyQuota ?? null),
      mayAddBooks: isAdmin || (reader?.mayAddBooks ?? false),
    };
  }
}
