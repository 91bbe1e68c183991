import { Catalog } from '@anaquel/catalog';
import { type CuratedList, type ListChanges, MAX_LISTS, type NewList, type Page } from '@anaquel/contracts';
import { translator } from '@anaquel/i18n';
import { positionOfCursor, Refusal } from '@anaquel/platform';
import { Groups, Readers } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import type { ShelfQuery } from '../visible-page';
import { ListAccess, notYours, type SeenList } from './list-access';
import { type Keeper, type ListRow, ListStore } from './list-store';
import { type ListViewer, managedGroup } from './list-viewers';

/** Lists are short, so their cursors are offsets. */
export function startOf({ cursor, offset = 0 }: ShelfQuery): number {
  return Math.max(0, positionOfCursor(cursor) ?? offset);
}

/** The named lists of books that readers and groups keep. */
@Injectable()
export class CuratedLists {
  constructor(
    private readonly store: ListStore,
    private readonly access: ListAccess,
    private readonly catalog: Catalog,
    private readonly readers: Readers,
    private readonly groups: Groups,
  ) {}

  /** The viewer's own, their groups', then those shared with the library. With `book`, those that can take it. */
  async page(
    viewer: ListViewer,
    { book, ...query }: ShelfQuery & { book?: string },
  ): Promise<Page<CuratedList>> {
    const { caller, inGroup, groups } = viewer;
    const rows = [
      ...(inGroup === null ? this.store.keptBy({ readerId: caller.readerId, groupId: null }) : []),
      ...[...groups.keys()].flatMap((groupId) => this.store.keptBy({ readerId: null, groupId })),
      ...(book ? [] : this.store.sharedByOthers(inGroup ?? caller.readerId)),
    ];
    const start = startOf(query);
    const end = start + query.limit;
    const seen: (SeenList & { hasBook?: boolean })[] = [];
    for (const row of rows) {
      if (seen.length > end) break;
      const list = this.access.see(viewer, row);
      if (list && !book) seen.push(list);
      const bookId = book && list?.canAdd && this.catalog.book(list.scope, book)?.id;
      if (bookId) seen.push({ ...list, hasBook: list.bookIds.includes(bookId) });
    }
    const items = seen
      .slice(start, end)
      .map(async (list) => ({ ...(await this.describe(viewer, list)), hasBook: list.hasBook }));
    return { items: await Promise.all(items), nextCursor: seen.length > end ? String(end) : null };
  }

  get(viewer: ListViewer, id: string): Promise<CuratedList> {
    return this.describe(viewer, this.access.open(viewer, id));
  }

  /** In a group's chat, the list is the group's. */
  create(viewer: ListViewer, { name, sharing = 'private' }: NewList): Promise<CuratedList> {
    const list =
      viewer.inGroup === null
        ? ({ kind: 'reader', readerId: viewer.caller.readerId, groupId: null, sharing } as const)
        : ({ kind: 'group', readerId: null, groupId: managedGroup(viewer), sharing: 'private' } as const);
    if (this.store.keptBy(list).length >= MAX_LISTS)
      throw new Refusal('conflict', 'too-many-lists', `A reader or a group can keep ${MAX_LISTS} lists.`);
    this.checkNameIsFree(list, name);
    return this.get(viewer, this.store.save({ ...list, name }).id);
  }

  change(viewer: ListViewer, id: string, changes: ListChanges): Promise<CuratedList> {
    const row = this.managed(viewer, id);
    const { name = row.name, sharing = row.sharing } = changes;
    if (row.kind === 'monthly' || (row.kind === 'group' && sharing !== row.sharing)) notYours();
    this.checkNameIsFree(row, name);
    this.store.save({ ...row, name, sharing });
    return this.get(viewer, row.id);
  }

  delete(viewer: ListViewer, id: string): void {
    this.store.delete(this.managed(viewer, id).id);
  }

  /** For the library's admins: the list stays its keeper's. */
  unshare(viewer: ListViewer, id: string): void {
    this.store.save({ ...this.access.open(viewer, id).row, sharing: 'private' });
  }

  private managed(viewer: ListViewer, id: string): ListRow {
    const { row, canManage } = this.access.open(viewer, id);
    return canManage ? row : notYours();
  }

  private checkNameIsFree(list: Keeper & { id?: string }, name: string): void {
    const isSame = (other: ListRow): boolean => other.name.toLowerCase() === name.toLowerCase();
    if (this.store.keptBy(list).some((other) => other.id !== list.id && isSame(other)))
      throw new Refusal('conflict', 'list-name-taken', 'There is already a list with that name.');
  }

  private async describe({ caller }: ListViewer, list: SeenList): Promise<CuratedList> {
    const { row, id, bookIds, canManage } = list;
    const { kind, sharing } = row;
    return {
      id,
      name: kind === 'monthly' ? (await translator(caller.locale, 'curated'))('month.list') : row.name,
      kind,
      sharing,
      by: kind === 'reader' && canManage ? null : this.nameOf(row),
      books: bookIds.length,
      canManage,
      shareId: canManage && sharing !== 'private' ? (row.linkId ?? row.id) : null,
    };
  }

  private nameOf({ readerId, groupId }: Keeper): string {
    return (groupId === null ? this.readers.get(readerId ?? 0)?.name : this.groups.get(groupId)?.title) ?? '';
  }
}
