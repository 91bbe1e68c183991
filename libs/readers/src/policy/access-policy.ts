import { hash } from 'node:crypto';
import { type Locale, resolveLocale } from '@anaquel/i18n';
import { BotIdentity, type Caller, Secrets, Settings } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { Group } from '../groups/group.entity';
import { Groups } from '../groups/groups';
import { Memberships } from '../groups/memberships';
import { CONSOLE_OWNER, Readers } from '../people/readers';
import type { TelegramUser } from '../people/telegram-user';
import { visibleThrough, withinBoth } from './limits';

export type Denial = 'stranger' | 'blocked' | 'group-not-allowed';

export type Admission = { group: Group | null; locale: Locale } & (
  { caller: Caller; refusal?: undefined } | { caller: null; refusal: Denial }
);

/** Decides who gets in and what they may see, for every interface. A warm decision reads only caches. */
@Injectable()
export class AccessPolicy {
  /** Changes with `ADMIN_TOKEN`, and tells nothing about it. */
  private readonly adminTokenId: string;

  constructor(
    private readonly readers: Readers,
    private readonly groups: Groups,
    private readonly memberships: Memberships,
    private readonly settings: Settings,
    private readonly bot: BotIdentity,
    secrets: Secrets,
  ) {
    this.adminTokenId = hash('sha256', secrets.urlKey + secrets.adminToken, 'base64url').slice(0, 8);
  }

  /**
   * For the sender of an update or a request: a Telegram user, or the id that a credential names.
   * In a group, the group's scope holds as well as their own. Nothing is stored about a stranger.
   */
  async admit(who: TelegramUser | number, groupId?: number): Promise<Admission> {
    const [id, user] = typeof who === 'number' ? [who] : [who.id, who];
    const checking = !user?.is_bot && this.memberships.refresh(id);
    if (checking) await checking;

    const group = (groupId === undefined ? null : this.groups.get(groupId)) ?? null;
    const reader = this.readers.get(id);
    const locale = resolveLocale(
      reader?.language,
      group?.language,
      user?.language_code ?? reader?.telegramLanguage,
    );
    const refuse = (refusal: Denial): Admission => ({ caller: null, refusal, group, locale });

    if (this.readers.roleOf(id) === 'blocked') return refuse('blocked');
    if (groupId !== undefined && !group?.allowed && this.settings.ACCESS === 'private')
      return refuse('group-not-allowed');
    // A group's anonymous admins and its channels all write under a few bot accounts.
    const caller = user?.is_bot ? null : this.callerFor(id, locale);
    if (!caller) return refuse('stranger');
    if (user) this.readers.remember(user);
    if (group?.allowed) caller.scope = withinBoth(caller.scope, visibleThrough(group.scope));
    return { caller, group, locale };
  }

  /** Asked again when a queued thing leaves for a reader, or for a group's chat. Null if it may not. */
  async recipient(readerId: number, chatId?: number | null): Promise<Caller | null> {
    const groupId = chatId && chatId < 0 ? chatId : undefined;
    const { caller, group } = await this.admit(readerId, groupId);
    return groupId === undefined || group?.filesAllowed ? caller : null;
  }

  /** For work done on a reader's behalf, outside any group. Null for the blocked and for strangers. */
  callerFor(readerId: number, locale = this.localeOf(readerId)): Caller | null {
    const role = this.readers.roleOf(readerId);
    if (role === 'blocked') return null;
    if (this.memberships.areNeededBy(readerId) && !this.memberships.groupOf(readerId)) return null;

    const reader = this.readers.get(readerId);
    const { scope, dailyQuota } = this.readers.limitsOf(readerId);
    const isOwner = readerId === CONSOLE_OWNER;
    return {
      readerId,
      // Their account's. The HTTP guard puts a session's or a device's in its place.
      credentialId: `${isOwner ? this.adminTokenId : ''}${reader?.signOuts ?? 0}`,
      role: role === 'admin' ? 'admin' : 'reader',
      chatId: isOwner || this.bot.id === null ? null : readerId,
      scope: visibleThrough(scope),
      locale,
      preferredFormat: reader?.preferredFormat ?? null,
      readingLanguages: reader?.readingLanguages ?? [],
      dailyQuota,
      mayAddBooks: role === 'admin' || (reader?.mayAddBooks ?? false),
    };
  }

  /** The reader's choice, or else the language of the page that asks, or else Telegram's. */
  localeOf(readerId: number, pageLanguage?: string): Locale {
    const reader = this.readers.get(readerId);
    return resolveLocale(reader?.language, pageLanguage, reader?.telegramLanguage);
  }

  /** The admins with a Telegram account. */
  admins(): Caller[] {
    return this.readers.adminIds().flatMap((id) => this.callerFor(id) ?? []);
  }
}
