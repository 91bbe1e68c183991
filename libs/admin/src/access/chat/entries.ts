import type { Limits } from '@anaquel/contracts';
import { type Group, Groups, type Invite, Invites, type Reader, Readers } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';

/** A row of the admins' lists, with its limits in force. Its key is short enough for a button's data. */
export type Entry = Limits & { key: string } & (
    { kind: 'reader'; reader: Reader } | { kind: 'group'; group: Group } | { kind: 'invite'; invite: Invite }
  );

export function keyOf(kind: Entry['kind'], id: number | string): string {
  return `${kind[0]}${id}`;
}

/** Readers, groups and invites, seen as one kind of thing: something with a scope and a quota. */
@Injectable()
export class Entries {
  constructor(
    private readonly readers: Readers,
    private readonly groups: Groups,
    private readonly invites: Invites,
  ) {}

  async find(key = ''): Promise<Entry | undefined> {
    const id = key.slice(1);
    const reader = key.startsWith('r') && this.readers.get(Number(id));
    const group = key.startsWith('g') && this.groups.get(Number(id));
    const invite = key.startsWith('i') && (await this.invites.get(id));
    if (reader) return this.ofReader(reader);
    if (group) return this.ofGroup(group);
    return invite ? this.ofInvite(invite) : undefined;
  }

  async change(entry: Entry, limits: Partial<Limits>): Promise<void> {
    if (entry.kind === 'reader') this.readers.write(entry.reader.id, limits);
    else if (entry.kind === 'group') this.groups.write(entry.group.id, limits);
    else await this.invites.change(entry.invite.id, limits);
  }

  ofReader(reader: Reader): Entry {
    return { kind: 'reader', key: keyOf('reader', reader.id), reader, ...this.readers.limitsOf(reader.id) };
  }

  ofGroup(group: Group): Entry {
    const { id, scope, dailyQuota } = group;
    return { kind: 'group', key: keyOf('group', id), group, scope, dailyQuota };
  }

  ofInvite(invite: Invite): Entry {
    const { id, scope, dailyQuota } = invite;
    return { kind: 'invite', key: keyOf('invite', id), invite, scope, dailyQuota };
  }
}
