import { type Page, type PageQuery, WHOLE_CATALOG } from '@anaquel/contracts';
import { StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { Readers } from '../people/readers';
import { CachedTable } from '../store/cached-table';
import { type Group, GroupEntity } from '../store/entities';

/** Whether membership lets people in right now. Unless the bot is an admin there, it cannot see who leaves. */
export function servesAsCard(group: Group): boolean {
  return group.allowed && group.membersAreReaders && group.botIsAdmin;
}

/** The Telegram groups that the library knows, and their settings. */
@Injectable()
export class Groups {
  private readonly table: CachedTable<Group>;
  private cards: Group[] | undefined;

  constructor(
    private readonly state: StateDatabase,
    private readonly readers: Readers,
  ) {
    this.table = new CachedTable(state, GroupEntity);
  }

  get(id: number): Group | undefined {
    return this.table.get(id);
  }

  all(): Group[] {
    return this.table.where('TRUE');
  }

  list(page: PageQuery): Page<Group> {
    return this.table.page(page, 'TRUE');
  }

  /** The same array until a group changes. */
  servingAsCards(): Group[] {
    return (this.cards ??= this.table.where('allowed').filter(servesAsCard));
  }

  setLanguage(chat: { id: number; title: string }, language: string | null): void {
    this.write(chat.id, { title: chat.title, language });
  }

  /** A group that is new here starts as not allowed. */
  write(id: number, changes: Partial<Group>): Group {
    const before: Group = this.get(id) ?? {
      id,
      title: '',
      allowed: false,
      scope: WHOLE_CATALOG,
      language: null,
      filesAllowed: false,
      membersAreReaders: false,
      dailyQuota: null,
      botIsAdmin: false,
    };
    this.cards = undefined;
    return this.table.put({ ...before, ...changes });
  }

  remove(id: number): void {
    this.cards = undefined;
    this.table.delete(id);
  }

  /** Carries settings and cards over to the supergroup's id. Telegram reports it twice; once is enough. */
  migrate(from: number, to: number): void {
    const group = this.get(from);
    if (!group) return;
    this.state.transaction(() => {
      const successor = this.get(to);
      if (!successor?.allowed)
        this.write(to, { ...group, id: to, botIsAdmin: (successor ?? group).botIsAdmin });
      for (const { id } of this.readers.withCardOf(from)) this.readers.write(id, { cardGroupId: to });
      this.remove(from);
    });
  }
}
