import { type Page, WHOLE_CATALOG } from '@anaquel/contracts';
import { StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { pageById, type PageRequest } from '../store/page-by-id';
import { ReadCache } from '../store/read-cache';
import { Group } from './group.entity';

const WRITE = `REPLACE INTO reader_groups VALUES (
  @id, @title, @allowed, @scope, @language, @filesAllowed, @membersAreReaders, @dailyQuota, @botIsAdmin)`;

/** Whether membership lets people in right now. Unless the bot is an admin there, it cannot see who leaves. */
export function admitsMembers(group: Group): boolean {
  return group.allowed && group.membersAreReaders && group.botIsAdmin;
}

function fromRow(row: Omit<Group, 'scope'> & { scope: string }): Group {
  return {
    ...row,
    scope: JSON.parse(row.scope) as Group['scope'],
    allowed: Boolean(row.allowed),
    filesAllowed: Boolean(row.filesAllowed),
    membersAreReaders: Boolean(row.membersAreReaders),
    botIsAdmin: Boolean(row.botIsAdmin),
  };
}

/** The Telegram groups that the library knows, and their settings. They are few, so all are cached together. */
@Injectable()
export class Groups {
  private readonly cache: ReadCache<'all', { byId: Map<number, Group>; admitting: Group[] }>;

  constructor(private readonly state: StateDatabase) {
    this.cache = new ReadCache(state, () => {
      const all = state
        .prepared<Parameters<typeof fromRow>[0]>('SELECT * FROM reader_groups')
        .all()
        .map(fromRow);
      return { byId: new Map(all.map((group) => [group.id, group])), admitting: all.filter(admitsMembers) };
    });
  }

  get(id: number): Group | undefined {
    return this.cache.get('all').byId.get(id);
  }

  all(): Group[] {
    return [...this.cache.get('all').byId.values()];
  }

  /** The same array until a group changes. */
  admittingMembers(): Group[] {
    return this.cache.get('all').admitting;
  }

  list(page: PageRequest): Promise<Page<Group>> {
    return pageById(this.state.repository(Group).createQueryBuilder(), page);
  }

  setLanguage(chat: { id: number; title: string }, language: string | null): void {
    this.write(chat.id, { title: chat.title, language });
  }

  /** A group that is new here starts as not allowed. */
  write(id: number, changes: Partial<Group>): Group {
    const group: Group = {
      id,
      title: '',
      allowed: false,
      scope: WHOLE_CATALOG,
      language: null,
      filesAllowed: false,
      membersAreReaders: false,
      dailyQuota: null,
      botIsAdmin: false,
      ...this.get(id),
      ...changes,
    };
    this.state.prepared(WRITE).run({
      ...group,
      scope: JSON.stringify(group.scope),
      allowed: Number(group.allowed),
      filesAllowed: Number(group.filesAllowed),
      membersAreReaders: Number(group.membersAreReaders),
      botIsAdmin: Number(group.botIsAdmin),
    });
    this.cache.drop('all');
    return group;
  }

  /** Only the row: `Memberships.removeGroup` also keeps its members' limits. */
  delete(id: number): void {
    this.state.prepared('DELETE FROM reader_groups WHERE id = ?').run(id);
    this.cache.drop('all');
  }
}
