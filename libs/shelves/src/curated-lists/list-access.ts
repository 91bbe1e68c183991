import { Catalog } from '@anaquel/catalog';
import type { Scope } from '@anaquel/contracts';
import { Refusal } from '@anaquel/platform';
import { AccessPolicy, Groups, visibleThrough, withinBoth } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import { type ListRow, ListStore } from './list-store';
import type { ListViewer } from './list-viewers';

/** A list as one viewer has it. */
export interface SeenList {
  row: ListRow;
  /** The id by which they came. Whoever has only the link never learns the other. */
  id: string;
  scope: Scope;
  /** The books that they see, in order. */
  bookIds: string[];
  canAdd: boolean;
  canManage: boolean;
}

export function notYours(): never {
  throw new Refusal('forbidden', 'list-not-yours', 'Only whoever keeps this list can change that.');
}

/** Who sees which list and which of its books, and who may change it. */
@Injectable()
export class ListAccess {
  constructor(
    private readonly store: ListStore,
    private readonly catalog: Catalog,
    private readonly policy: AccessPolicy,
    private readonly groups: Groups,
  ) {}

  find(viewer: ListViewer, id: string): SeenList | null {
    const row = this.store.find(id);
    return row ? this.see(viewer, row, id) : null;
  }

  open(viewer: ListViewer, id: string): SeenList {
    const list = this.find(viewer, id);
    if (!list) throw new Refusal('not-found', 'list-not-found', 'There is no such list.');
    return list;
  }

  see({ caller, inGroup, groups }: ListViewer, row: ListRow, id = row.id): SeenList | null {
    const within = (scope: Scope, canAdd: boolean, canManage: boolean): SeenList => {
      const bookIds = this.catalog.visibleIds(scope, this.store.bookIds(row.id));
      return { row, id, scope, bookIds, canAdd, canManage };
    };
    if (row.groupId !== null) {
      const group = this.groups.get(row.groupId);
      if (!group || !groups.has(group.id)) return null;
      const isAdmin = groups.get(group.id) === 'admin';
      const scope = inGroup === null ? withinBoth(caller.scope, visibleThrough(group.scope)) : caller.scope;
      return within(scope, row.kind === 'group', isAdmin);
    }
    if (row.readerId === caller.readerId && inGroup === null) return within(caller.scope, true, true);
    const isShared = row.sharing === 'library' || id === row.linkId;
    if (!isShared || row.readerId === null || !this.policy.callerFor(row.readerId)) return null;
    // A list's name may tell of its books.
    const list = within(caller.scope, false, false);
    return list.bookIds.length > 0 ? list : null;
  }
}
