import { type Scope, WHOLE_CATALOG } from '@anaquel/contracts';
import {
  type Group,
  Groups,
  type Invite,
  Invites,
  LibraryCards,
  type Reader,
  Readers,
} from '@anaquel/readers';
import { Injectable } from '@nestjs/common';

interface Limits {
  scope: Scope;
  dailyQuota: number | null;
}

/** Whatever carries limits. Its key is short enough for a button's data. */
export type Holder = Limits & { key: string } & (
    { kind: 'reader'; reader: Reader } | { kind: 'group'; group: Group } | { kind: 'invite'; invite: Invite }
  );

export const keyOf = {
  reader: (id: number): string => `r${id}`,
  group: (id: number): string => `g${id}`,
  invite: (id: string): string => `i${id}`,
};

/** Readers, groups and invites, seen as one kind of thing: something with a scope and a quota. */
@Injectable()
export class Holders {
  constructor(
    private readonly readers: Readers,
    private readonly groups: Groups,
    private readonly invites: Invites,
    private readonly cards: LibraryCards,
  ) {}

  find(key = ''): Holder | undefined {
    const id = key.slice(1);
    const reader = key.startsWith('r') && this.readers.get(Number(id));
    const group = key.startsWith('g') && this.groups.get(Number(id));
    const invite = key.startsWith('i') && this.invites.get(id);
    if (reader) return this.ofReader(reader);
    if (group) return this.ofGroup(group);
    return invite ? this.ofInvite(invite) : undefined;
  }

  withOwnScope(): Holder[] {
    return [
      ...this.readers.withOwnScope().map((reader) => this.ofReader(reader)),
      ...this.groups.all().map((group) => this.ofGroup(group)),
      ...this.invites.all().map((invite) => this.ofInvite(invite)),
    ];
  }

  change(holder: Holder, limits: Partial<Limits>): void {
    if (holder.kind === 'reader') this.readers.write(holder.reader.id, limits);
    else if (holder.kind === 'group') this.groups.write(holder.group.id, limits);
    else this.invites.change(holder.invite.id, limits);
  }

  /** With the limits of their group where they have none of their own, so that an edit starts from those. */
  ofReader(reader: Reader): Holder {
    const card = reader.role === 'guest' ? this.cards.groupOf(reader.id) : undefined;
    const scope = reader.scope ?? card?.scope ?? WHOLE_CATALOG;
    const dailyQuota = reader.dailyQuota ?? card?.dailyQuota ?? null;
    return { kind: 'reader', key: keyOf.reader(reader.id), reader, scope, dailyQuota };
  }

  ofGroup(group: Group): Holder {
    const { id, scope, dailyQuota } = group;
    return { kind: 'group', key: keyOf.group(id), group, scope, dailyQuota };
  }

  ofInvite(invite: Invite): Holder {
    const { id, scope, dailyQuota } = invite;
    return { kind: 'invite', key: keyOf.invite(id), invite, scope, dailyQuota };
  }
}
