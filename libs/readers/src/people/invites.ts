import type { InviteChanges, InviteTerms, Page, Scope } from '@anaquel/contracts';
import { randomToken, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { Repository, SelectQueryBuilder } from 'typeorm';
import { filledFrom } from '../policy/limits';
import { pageById, type PageRequest } from '../store/page-by-id';
import { Invite } from './invite.entity';
import { Readers } from './readers';
import type { TelegramUser } from './telegram-user';

const DAY_MS = 86_400_000;
const USABLE = 'uses < maxUses AND expiresAt > :now';

/** Links that let their opener in. One that has expired or is used up counts as gone. */
@Injectable()
export class Invites {
  private readonly rows: Repository<Invite>;

  constructor(
    private readonly state: StateDatabase,
    private readonly readers: Readers,
  ) {
    this.rows = state.repository(Invite);
  }

  get(id: string): Promise<Invite | null> {
    return this.usable().andWhere({ id }).getOne();
  }

  list(page: PageRequest): Promise<Page<Invite>> {
    return pageById(this.usable(), page, String);
  }

  async create({ days, ...terms }: InviteTerms): Promise<Invite> {
    await this.rows.createQueryBuilder().delete().where(`NOT (${USABLE})`, { now: Date.now() }).execute();
    const invite = { id: randomToken(15), uses: 0, expiresAt: Date.now() + days * DAY_MS, ...terms };
    await this.rows.insert(invite);
    return invite;
  }

  /** Applies to those who open the link from now on. */
  async change(id: string, { days, ...terms }: InviteChanges): Promise<Invite | null> {
    const invite = await this.get(id);
    if (!invite) return null;
    const changes = { ...terms, expiresAt: days ? Date.now() + days * DAY_MS : invite.expiresAt };
    await this.rows.update(id, changes);
    return { ...invite, ...changes };
  }

  async revoke(id: string): Promise<void> {
    await this.rows.delete(id);
  }

  /** An invite never undoes a block or replaces limits that someone already has, their group's included. */
  redeem(id: string, user: TelegramUser): 'admitted' | 'already-in' | 'invalid' {
    const role = this.readers.roleOf(user.id);
    if (role === 'admin' || role === 'reader') return 'already-in';
    if (role === 'blocked') return 'invalid';
    const use = this.state.prepared<{ scope: string; dailyQuota: number | null }>(
      `UPDATE invites SET uses = uses + 1 WHERE id = :id AND ${USABLE} RETURNING scope, dailyQuota`,
    );
    return this.state.transaction(() => {
      const terms = use.get({ id, now: Date.now() });
      if (!terms) return 'invalid';
      const reader = this.readers.remember(user, { role: 'reader', request: null });
      this.readers.write(user.id, filledFrom(reader, { ...terms, scope: JSON.parse(terms.scope) as Scope }));
      return 'admitted';
    });
  }

  /** The scopes of the invites that still work. It is synchronous, as is `setScope`, to fit in a transaction. */
  scopes(): { id: string; scope: Scope }[] {
    return this.state
      .prepared<{ id: string; scope: string }>(`SELECT id, scope FROM invites WHERE ${USABLE}`)
      .all({ now: Date.now() })
      .map(({ id, scope }) => ({ id, scope: JSON.parse(scope) as Scope }));
  }

  setScope(id: string, scope: Scope): void {
    this.state.prepared('UPDATE invites SET scope = ? WHERE id = ?').run(JSON.stringify(scope), id);
  }

  private usable(): SelectQueryBuilder<Invite> {
    return this.rows.createQueryBuilder().where(USABLE, { now: Date.now() });
  }
}
