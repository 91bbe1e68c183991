import { isDeepStrictEqual } from 'node:util';
import { isRestricted } from '@anaquel/contracts';
import { BotIdentity, Settings, StateDatabase } from '@anaquel/platform';
import { Injectable, Optional } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Readers } from '../people/readers';
import { filledFrom, strictest } from '../policy/limits';
import { ReaderEvents } from '../reader-events';
import { GroupDirectory } from './group-directory';
import type { Group } from './group.entity';
import { admitsMembers, Groups } from './groups';

/** Telegram keeps updates for a day, so a longer outage can swallow the news that someone left. */
const TRUSTED_MS = 86_400_000;
/** A stranger's every keystroke must not become a call to Telegram. */
const ASK_AGAIN_MS = 60_000;

interface Check {
  groups: Group[];
  done?: Promise<void>;
}

/** Membership of an allowed group as a way in. Telegram is asked about a person when they first turn up. */
@Injectable()
export class Memberships {
  private readonly checks = new LRUCache<number, Check>({ max: 10_000, ttl: ASK_AGAIN_MS, ttlResolution: 0 });
  /** Those whose membership has ended, until a full disk lets that be written down. */
  private readonly leavers = new Set<number>();

  constructor(
    private readonly state: StateDatabase,
    private readonly settings: Settings,
    private readonly readers: Readers,
    private readonly groups: Groups,
    private readonly events: ReaderEvents,
    private readonly bot: BotIdentity,
    @Optional() private readonly directory?: GroupDirectory,
  ) {}

  /** Whether this person gets in only as a member of a group, if at all. */
  areNeededBy(userId: number): boolean {
    return this.settings.ACCESS === 'private' && this.readers.roleOf(userId) === 'guest';
  }

  /** The group that lets this person in. */
  groupOf(userId: number): Group | undefined {
    if (this.leavers.has(userId)) return undefined;
    const { groupId, memberAt } = this.readers.get(userId) ?? {};
    const group = groupId && memberAt && this.areNeededBy(userId) ? this.groups.get(groupId) : undefined;
    return group && admitsMembers(group) ? group : undefined;
  }

  /** Asks Telegram which group lets this person in, unless they need none or what is known is fresh. */
  refresh(userId: number): Promise<void> | undefined {
    if (!this.areNeededBy(userId)) return undefined;
    const groups = this.groups.admittingMembers();
    // A clock that was set back must not keep a membership trusted.
    const age = Math.abs(Date.now() - (this.readers.get(userId)?.memberAt ?? 0));
    if (groups.length === 0 || (age < TRUSTED_MS && this.groupOf(userId))) return undefined;
    let check = this.checks.get(userId);
    if (check?.groups !== groups) {
      this.checks.set(userId, (check = { groups }));
      check.done = this.findGroup(userId, check);
    }
    return check.done;
  }

  /** Someone who leaves one group may still be in another, which their next request finds out. */
  memberChanged(groupId: number, userId: number, isMember: boolean): void {
    this.checks.delete(userId);
    if (!isMember) this.end(groupId, userId);
    this.events.emit('memberChanged', groupId, userId);
  }

  /** Leavers may have gone unseen in between, so each member is checked again on their next request. */
  botRightsChanged(groupId: number, botIsAdmin: boolean): void {
    const before = this.groups.get(groupId);
    if (!before || before.botIsAdmin === botIsAdmin) return;
    const members = this.readers.ofGroup(groupId).map(({ id }) => id);
    this.endAll(members, () => this.groups.get(groupId) && this.groups.write(groupId, { botIsAdmin }));
    if (admitsMembers(before)) this.events.emit('botLostRights', before);
  }

  /** Reads a known group's title and the bot's rights afresh. What Telegram does not tell stays as it was. */
  async refreshGroup(groupId: number): Promise<void> {
    if (this.bot.id === null) return;
    const [status, title] = await Promise.all([
      this.statusOf(groupId, this.bot.id),
      this.directory?.titleOf(groupId),
    ]);
    if (title && this.groups.get(groupId)) this.groups.write(groupId, { title });
    if (status !== 'unknown') this.botRightsChanged(groupId, status === 'admin');
  }

  /** Its members keep its limits, in case they are let in another way. */
  removeGroup(groupId: number): void {
    this.state.transaction(() => {
      for (const member of this.readers.ofGroup(groupId)) {
        const kept = filledFrom(member, this.readers.limitingGroup(member));
        this.readers.write(member.id, { ...kept, groupId: null, memberAt: null });
      }
      this.groups.delete(groupId);
    });
  }

  /** Carries settings and members over to the supergroup's id. Telegram reports it twice; once is enough. */
  migrateGroup(from: number, to: number): void {
    const group = this.groups.get(from);
    if (!group) return;
    this.state.transaction(() => {
      const successor = this.groups.get(to);
      if (!successor?.allowed)
        this.groups.write(to, { ...group, id: to, botIsAdmin: (successor ?? group).botIsAdmin });
      for (const { id } of this.readers.ofGroup(from)) this.readers.write(id, { groupId: to });
      this.groups.delete(from);
      this.events.emit('groupMigrated', from, to);
    });
  }

  private async findGroup(userId: number, check: Check): Promise<void> {
    const theirs = this.readers.get(userId)?.groupId;
    // A member of several groups stays with the one they had; failing that, a restricted group comes first.
    const rank = ({ id, scope }: Group): number => (id === theirs ? 0 : isRestricted(scope) ? 1 : 2);
    for (const group of check.groups.toSorted((a, b) => rank(a) - rank(b))) {
      const status = await this.statusOf(group.id, userId);
      const isOutdated = this.checks.get(userId) !== check;
      // Going on without an answer could let them in through a wider group.
      if (isOutdated || status === 'unknown') return;
      if (status !== 'absent') return this.begin(group, userId);
      this.end(group.id, userId);
    }
  }

  /** Coming in through another group than before shows nothing that the former withheld. */
  private begin(group: Group, userId: number): void {
    const reader = this.readers.get(userId);
    const former = reader && reader.groupId !== group.id && this.readers.limitingGroup(reader);
    const kept = former ? strictest(former, group) : group;
    const scope = reader?.scope ?? (isDeepStrictEqual(kept.scope, group.scope) ? null : kept.scope);
    const dailyQuota = reader?.dailyQuota ?? (kept.dailyQuota === group.dailyQuota ? null : kept.dailyQuota);
    this.readers.write(userId, { scope, dailyQuota, groupId: group.id, memberAt: Date.now() });
    if (former && (scope !== reader.scope || dailyQuota !== reader.dailyQuota))
      this.events.emit('limitsKept', userId);
  }

  private end(groupId: number, userId: number): void {
    if (this.readers.get(userId)?.groupId === groupId && !this.leavers.has(userId)) this.endAll([userId]);
  }

  /** Telegram does not repeat such news, so it must not be lost to a failed write. */
  private endAll(userIds: number[], alsoWrite?: () => void): void {
    for (const id of userIds) this.leavers.add(id);
    const write = (): void => {
      alsoWrite?.();
      for (const id of userIds) if (this.readers.get(id)) this.readers.write(id, { memberAt: null });
    };
    void this.state.record(write).then(() => userIds.forEach((id) => this.leavers.delete(id)));
  }

  /** It also acts on what the answer says of the group itself. */
  private async statusOf(
    groupId: number,
    userId: number,
  ): Promise<'admin' | 'member' | 'absent' | 'unknown'> {
    const status = (await this.directory?.statusOf(groupId, userId)) ?? 'unknown';
    if (typeof status === 'object') {
      this.migrateGroup(groupId, status.migratedTo);
      return 'unknown';
    }
    if (status !== 'shut-out') return status;
    this.botRightsChanged(groupId, false);
    return 'absent';
  }
}
