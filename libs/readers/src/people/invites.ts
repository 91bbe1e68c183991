import { type InviteTerms, isRestricted, type Page, type PageQuery } from '@anaquel/contracts';
import { randomToken, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { CachedTable } from '../store/cached-table';
import { type Invite, InviteEntity } from '../store/entities';
import { Readers } from './readers';
import type { TelegramUser } from './telegram-user';

const DAY_MS = 86_400_000;
const USABLE = 'uses < maxUses AND expiresAt > ?';

/** Links that let their opener in. One that has expired or is used up counts as gone. */
@Injectable()
export class Invites {
  private readonly table: CachedTable<Invite>;

  constructor(
    private readonly state: StateDatabase,
    private readonly readers: Readers,
  ) {
    this.table = new CachedTable(state, InviteEntity);
  }

  get(id: string): Invite | undefined {
    return this.table.where(`id = ? AND ${USABLE}`, id, Date.now())[0];
  }

  all(): Invite[] {
    return this.table.where(USABLE, Date.now());
  }

  list(page: PageQuery): Page<Invite> {
    return this.table.page(page, USABLE, Date.now());
  }

  create({ days, ...terms }: InviteTerms): Invite {
    return this.state.transaction(() => {
      for (const { id } of this.table.where(`NOT (${USABLE})`, Date.now())) this.table.delete(id);
      return this.table.put({
        id: randomToken(15),
        uses: 0,
        expiresAt: Date.now() + days * DAY_MS,
        ...terms,
      });
    });
  }

  /** Applies to those who open the link from now on. */
  change(id: string, { days, ...terms }: Partial<InviteTerms>): Invite | undefined {
    const invite = this.get(id);
    if (!invite) return undefined;
    const expiresAt = days ? Date.now() + days * DAY_MS : invite.expiresAt;
    return this.table.put({ ...invite, ...terms, expiresAt });
  }

  revoke(id: string): void {
    this.table.delete(id);
  }

  /** An invite never undoes a block or replaces limits that someone already has. */
  redeem(id: string, user: TelegramUser): 'admitted' | 'already-in' | 'invalid' {
    const role = this.readers.roleOf(user.id);
    if (role === 'admin' || role === 'reader') return 'already-in';
    const invite = this.get(id);
    if (!invite || role === 'blocked') return 'invalid';
    const known = this.readers.get(user.id);
    this.state.transaction(() => {
      this.table.put({ ...invite, uses: invite.uses + 1 });
      this.readers.remember(user, {
        role: 'reader',
        request: null,
        scope: known?.scope ?? (isRestricted(invite.scope) ? invite.scope : null),
        dailyQuota: known?.dailyQuota ?? invite.dailyQuota,
      });
    });
    return 'admitted';
  }
}
