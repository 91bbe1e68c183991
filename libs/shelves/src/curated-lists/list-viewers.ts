import { type Caller, Refusal } from '@anaquel/platform';
import { GroupDirectory, Groups, type MemberStatus, ReaderEvents, visibleThrough } from '@anaquel/readers';
import { Injectable, Optional } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { ListStore } from './list-store';

/** Telegram reports changes of membership sooner, where the bot is an admin. */
const TRUSTED_MS = 60_000;

type Standing = 'admin' | 'member';

/** Someone who looks at lists, and where. */
export interface ListViewer {
  caller: Caller;
  /** The group in whose chat they ask. Nothing personal shows there. */
  inGroup: number | null;
  /** The groups whose lists they see. */
  groups: Map<number, Standing>;
}

/** The group in whose chat the viewer asks, if they may decide for it. */
export function managedGroup({ inGroup, groups }: ListViewer): number {
  if (inGroup !== null && groups.get(inGroup) === 'admin') return inGroup;
  throw new Refusal('forbidden', 'group-admins-only', "Only the group's admins can do that.");
}

/** Finds out, from Telegram, which groups' lists someone sees. The library's admins manage them all. */
@Injectable()
export class ListViewers {
  private readonly statuses = new LRUCache<string, Promise<MemberStatus>>({
    max: 10_000,
    ttl: TRUSTED_MS,
    ttlResolution: 0,
  });

  constructor(
    private readonly store: ListStore,
    private readonly groups: Groups,
    events: ReaderEvents,
    @Optional() private readonly directory?: GroupDirectory,
  ) {
    events.on('memberChanged', (groupId, userId) => this.statuses.delete(`${groupId} ${userId}`));
  }

  /** In a group, `caller` must already be within its scope, as the access policy gives it. */
  async of(caller: Caller, inGroup: number | null = null): Promise<ListViewer> {
    const asked = inGroup === null ? this.store.groupsWithLists() : [inGroup];
    const allowed = asked.filter((id) => this.groups.get(id)?.allowed);
    const statuses = await Promise.all(allowed.map((id) => this.statusOf(caller, id)));
    const groups = new Map<number, Standing>();
    for (const [index, id] of allowed.entries()) {
      if (statuses[index] === 'admin') groups.set(id, 'admin');
      else if (statuses[index] === 'member' || id === inGroup) groups.set(id, 'member');
    }
    return { caller, inGroup, groups };
  }

  /** An admin who acts for the whole group: their own limits must not change the outcome of its vote. */
  forWholeGroup(viewer: ListViewer): ListViewer {
    const scope = visibleThrough(this.groups.get(managedGroup(viewer))!.scope);
    return { ...viewer, caller: { ...viewer.caller, scope } };
  }

  private async statusOf({ role, readerId, chatId }: Caller, groupId: number): Promise<MemberStatus> {
    if (role === 'admin') return 'admin';
    if (chatId === null || !this.directory) return 'absent';
    const key = `${groupId} ${readerId}`;
    const status = this.statuses.get(key) ?? this.directory.statusOf(groupId, readerId);
    this.statuses.set(key, status, { noUpdateTTL: true });
    return status;
  }
}
