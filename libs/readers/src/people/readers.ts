import type { Page, PageQuery, Preferences, ReaderChanges, ReadersQuery, Role } from '@anaquel/contracts';
import { Settings, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { ReaderEvents } from '../reader-events';
import { Tokens } from '../sign-in/tokens';
import { CachedTable } from '../store/cached-table';
import { type Reader, ReaderEntity } from '../store/entities';
import { fullName, type TelegramUser } from './telegram-user';

/** Whoever holds the console or `ADMIN_TOKEN`. No Telegram account has this id. */
export const CONSOLE_OWNER = 0;

const NOTHING_PERSONAL = {
  name: '',
  username: null,
  telegramLanguage: null,
  language: null,
  preferredFormat: null,
} satisfies Partial<Reader>;

/** SQLite's `lower` knows only ASCII. */
function unaccented(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

export type RoleRefusal = 'fixed-admin' | 'own-role';

/** The people whom the library knows, with their roles, limits and preferences. */
@Injectable()
export class Readers {
  private readonly table: CachedTable<Reader>;

  constructor(
    private readonly state: StateDatabase,
    private readonly settings: Settings,
    private readonly tokens: Tokens,
    private readonly events: ReaderEvents,
  ) {
    this.table = new CachedTable(state, ReaderEntity);
    state.sql.function('unaccented', unaccented);
  }

  get(id: number): Reader | undefined {
    return this.table.get(id);
  }

  /** An admin by the server's settings, whatever the database says. */
  isFixedAdmin(id: number): boolean {
    return id === CONSOLE_OWNER || this.settings.ADMIN_IDS.includes(id);
  }

  roleOf(id: number): Role {
    return this.isFixedAdmin(id) ? 'admin' : (this.get(id)?.role ?? 'guest');
  }

  /** Of the admins with a Telegram account. */
  adminIds(): number[] {
    const appointed = this.table.where("role = 'admin'").map(({ id }) => id);
    return [...new Set([...this.settings.ADMIN_IDS, ...appointed])];
  }

  list({ role, q = '', ...page }: ReadersQuery): Page<Reader> {
    const fixed = JSON.stringify(this.settings.ADMIN_IDS);
    return this.table.page(
      page,
      `id > 0
       AND (@role IS NULL OR @role = iif(id IN (SELECT value FROM json_each(@fixed)), 'admin', role))
       AND (id = @q OR instr(unaccented(name || ' @' || ifnull(username, '')), @q))`,
      { role: role ?? null, fixed, q: unaccented(q.trim()) },
    );
  }

  waiting(page: PageQuery): Page<Reader> {
    return this.table.page(page, "request = 'pending'");
  }

  withOwnScope(): Reader[] {
    return this.table.where('scope IS NOT NULL');
  }

  withCardOf(groupId: number): Reader[] {
    return this.table.where('cardGroupId = ?', groupId);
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
    const { language, preferredFormat } = this.get(id) ?? NOTHING_PERSONAL;
    return { language, preferredFormat };
  }

  setPreferences(id: number, changes: Partial<Preferences>): void {
    const { language, preferredFormat } = { ...this.preferences(id), ...changes };
    this.write(id, {
      language: language || null,
      preferredFormat: preferredFormat?.trim().toLowerCase() || null,
    });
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

  /** Erases what is personal. What admins decided stays, or forgetting would lift a block or a limit. */
  forget(id: number): void {
    this.state.transaction(() => {
      if (this.get(id)) this.write(id, NOTHING_PERSONAL);
      this.tokens.revokeAll(id);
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
      cardGroupId: null,
      cardCheckedAt: null,
      request: null,
      createdAt: Date.now(),
    };
    const after = this.table.put({ ...before, ...changes });
    if ((before.role === 'admin') !== (after.role === 'admin')) this.events.emit('adminsChanged', id);
    return after;
  }
}
