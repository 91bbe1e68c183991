import {
  type Limits,
  type Page,
  type Preferences,
  type ReaderChanges,
  type ReadersQuery,
  type Role,
  WHOLE_CATALOG,
} from '@anaquel/contracts';
import { type OnForgetReader, Settings, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import type { Group } from '../groups/group.entity';
import { Groups } from '../groups/groups';
import { filledFrom, NO_LIMITS } from '../policy/limits';
import { ReaderEvents } from '../reader-events';
import { pageById, type PageRequest } from '../store/page-by-id';
import { ReadCache } from '../store/read-cache';
import { fromRow, READ, type Row, toRow, WRITE } from './reader-row';
import { Reader } from './reader.entity';
import { fullName, type TelegramUser } from './telegram-user';

/** Whoever holds the console or `ADMIN_TOKEN`. No Telegram account has this id. */
export const CONSOLE_OWNER = 0;

const NOTHING_PERSONAL = {
  name: '',
  username: null,
  telegramLanguage: null,
  language: null,
  preferredFormat: null,
  readingLanguages: [],
} satisfies Partial<Reader>;

/** SQLite's `lower` knows only ASCII. */
function unaccented(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

export type RoleRefusal = 'fixed-admin' | 'own-role';

/**
 * The people whom the library knows, with their roles, limits and preferences. Reads by id and writes are
 * synchronous, so nothing can come between an access check and the write that depends on it.
 */
@Injectable()
export class Readers {
  private readonly cache: ReadCache<number, Reader | undefined>;

  constructor(
    private readonly state: StateDatabase,
    private readonly settings: Settings,
    private readonly groups: Groups,
    private readonly events: ReaderEvents,
    private readonly discovery: DiscoveryService,
  ) {
    this.cache = new ReadCache(state, (id) => this.where('id = ?', id)[0]);
    state.sql.function('unaccented', unaccented);
  }

  get(id: number): Reader | undefined {
    return this.cache.get(id);
  }

  /** An admin by the server's settings, whatever the database says. */
  isFixedAdmin(id: number): boolean {
    return id === CONSOLE_OWNER || this.settings.ADMIN_IDS.includes(id);
  }

  roleOf(id: number): Role {
    return this.isFixedAdmin(id) ? 'admin' : (this.get(id)?.role ?? 'guest');
  }

  /** The limits in force. The policy enforces these, and every screen shows them and starts an edit from them. */
  limitsOf(id: number): Limits {
    const reader = this.get(id);
    if (!reader || this.roleOf(id) === 'admin') return NO_LIMITS;
    const { scope, dailyQuota } = filledFrom(reader, this.limitingGroup(reader));
    return { scope: scope ?? WHOLE_CATALOG, dailyQuota };
  }

  /** The group whose limits apply where this person has none of their own. A public library needs no group. */
  limitingGroup({ role, groupId }: Reader): Group | undefined {
    if (groupId === null || role === 'reader' || this.settings.ACCESS === 'public') return undefined;
    return this.groups.get(groupId);
  }

  /** Of the admins with a Telegram account. */
  adminIds(): number[] {
    const appointed = this.where("role = 'admin'").map(({ id }) => id);
    return [...new Set([...this.settings.ADMIN_IDS, ...appointed])];
  }

  list({ role, q = '', ...page }: ReadersQuery & PageRequest): Promise<Page<Reader>> {
    const query = this.state.repository(Reader).createQueryBuilder().where('id > 0');
    if (role)
      query.andWhere("iif(id IN (:...fixed), 'admin', role) = :role", {
        role,
        fixed: this.settings.ADMIN_IDS,
      });
    query.andWhere("(id = :q OR instr(unaccented(name || ' @' || ifnull(username, '')), :q))", {
      q: unaccented(q.trim()),
    });
    return pageById(query, page);
  }

  withOwnScope(): Reader[] {
    return this.where('scope IS NOT NULL');
  }

  ofGroup(groupId: number): Reader[] {
    return this.where('cardGroupId = ?', groupId);
  }

  /** Keeps a person's name and language as Telegram last gave them. It writes only when something changed. */
  remember(user: TelegramUser, changes?: Partial<Reader>): Reader {
    const known = this.get(user.id);
    const name = fullName(user);
    const username = user.username ?? null;
    // Telegram leaves the language out of some updates.
    const telegramLanguage = user.language_code ?? known?.telegramLanguage ?? null;
    const isCurrent =
      known?.name === name && known.username === username && known.telegramLanguage === telegramLanguage;
    return isCurrent && !changes
      ? known
      : this.write(user.id, { name, username, telegramLanguage, ...changes });
  }

  preferences(id: number): Preferences {
    const { language, preferredFormat, readingLanguages } = this.get(id) ?? NOTHING_PERSONAL;
    return { language, preferredFormat, readingLanguages };
  }

  setPreferences(id: number, changes: Partial<Preferences>): void {
    const { language, preferredFormat, readingLanguages } = { ...this.preferences(id), ...changes };
    this.write(id, {
      language: language || null,
      preferredFormat: preferredFormat?.trim().toLowerCase() || null,
      readingLanguages: [...new Set(readingLanguages)],
    });
    if (changes.language !== undefined) this.events.emit('languageChosen', id);
  }

  /** An admin's edit. Someone new becomes a reader, and a new role settles a request for access. */
  change(id: number, changes: ReaderChanges, adminId: number): Reader | RoleRefusal {
    if (this.isFixedAdmin(id)) {
      const { role = 'admin', ...limits } = changes;
      return role === 'admin' ? this.write(id, limits) : 'fixed-admin';
    }
    const known = this.get(id);
    const role = changes.role ?? known?.role ?? 'reader';
    if (role === known?.role) return this.write(id, changes);
    if (id === adminId) return 'own-role';
    return this.write(id, { ...changes, role, request: null });
  }

  /**
   * Erases what is personal, in every module or in none. What admins decided stays, or forgetting would lift
   * a block or a limit.
   */
  forget(id: number): void {
    const providers = new Set(
      this.discovery.getProviders().map(({ instance }) => instance as Partial<OnForgetReader> | undefined),
    );
    this.state.transaction(() => {
      for (const provider of providers) provider?.onForgetReader?.(id);
      if (this.get(id)) this.write(id, NOTHING_PERSONAL);
    });
    this.events.emit('forgotten', id);
  }

  /** The one place where a reader's row changes. Someone new starts as a guest. */
  write(id: number, changes: Partial<Reader>): Reader {
    const before: Reader = this.get(id) ?? {
      id,
      ...NOTHING_PERSONAL,
      role: 'guest',
      scope: null,
      dailyQuota: null,
      mayAddBooks: false,
      groupId: null,
      memberAt: null,
      request: null,
      signOuts: 0,
      createdAt: Date.now(),
    };
    const after = { ...before, ...changes };
    // A reader needs no group to get in, so the group's limits become their own.
    if (after.role === 'reader' && before.role !== 'reader') {
      Object.assign(after, filledFrom(after, this.limitingGroup(before)), { groupId: null, memberAt: null });
    }
    this.state.prepared(WRITE).run(toRow(after));
    this.cache.drop(id);
    if ((before.role === 'admin') !== (after.role === 'admin')) this.events.emit('adminsChanged', id);
    return after;
  }

  private where(condition: string, ...values: unknown[]): Reader[] {
    return this.state
      .prepared<Row>(`${READ} WHERE ${condition}`)
      .all(...values)
      .map(fromRow);
  }
}
