import { randomBytes } from 'node:crypto';
import type { CuratedList, ListSharing } from '@anaquel/contracts';
import { type OnForgetReader, StateDatabase } from '@anaquel/platform';
import { ReaderEvents } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';

/** One of the two is null. */
export interface Keeper {
  readerId: number | null;
  groupId: number | null;
}

export interface ListRow extends Keeper {
  id: string;
  kind: CuratedList['kind'];
  name: string;
  sharing: ListSharing;
  /** Opens a list that is shared by a link. Each such sharing gets a new one, so an ended link stays ended. */
  linkId: string | null;
}

export interface ListedRow {
  listId: string;
  bookId: string;
  note: string;
  readerId: number | null;
  addedAt: number;
}

function newId(): string {
  return randomBytes(12).toString('base64url');
}

/** The tables of curated lists. It checks nobody's rights. */
@Injectable()
export class ListStore implements OnForgetReader {
  constructor(
    private readonly state: StateDatabase,
    events: ReaderEvents,
  ) {
    events.on('groupMigrated', (from, to) =>
      state.prepared('UPDATE curated_lists SET groupId = ? WHERE groupId = ?').run(to, from),
    );
  }

  /** Books that they added to a group's list stay there, without their notes. */
  onForgetReader(readerId: number): void {
    this.state.prepared('DELETE FROM curated_lists WHERE readerId = ?').run(readerId);
    this.state
      .prepared("UPDATE listed_books SET readerId = NULL, note = '' WHERE readerId = ?")
      .run(readerId);
  }

  find(id: string): ListRow | undefined {
    return this.state.prepared<ListRow>('SELECT * FROM curated_lists WHERE id = ? OR linkId = ?').get(id, id);
  }

  keptBy({ readerId, groupId }: Keeper): ListRow[] {
    const source = `SELECT * FROM curated_lists WHERE readerId = ? OR groupId = ?
      ORDER BY kind = 'monthly' DESC, createdAt DESC`;
    return this.state.prepared<ListRow>(source).all(readerId, groupId);
  }

  sharedByOthers(readerId: number): ListRow[] {
    const source =
      "SELECT * FROM curated_lists WHERE sharing = 'library' AND readerId <> ? ORDER BY rowid DESC";
    return this.state.prepared<ListRow>(source).all(readerId);
  }

  groupsWithLists(): number[] {
    const source = 'SELECT DISTINCT groupId FROM curated_lists WHERE groupId IS NOT NULL';
    return this.state.prepared<number>(source).pluck().all();
  }

  /** Without an id, the list is new. */
  save(list: Omit<ListRow, 'id' | 'linkId'> & Partial<ListRow>): ListRow {
    const linkId = list.sharing === 'link' ? (list.linkId ?? newId()) : null;
    const row = { ...list, id: list.id ?? newId(), linkId };
    const source = `INSERT INTO curated_lists
      VALUES (@id, @kind, @readerId, @groupId, @name, @sharing, @linkId, @createdAt)
      ON CONFLICT (id) DO UPDATE SET name = @name, sharing = @sharing, linkId = @linkId`;
    this.state.transaction(() => this.state.prepared(source).run({ ...row, createdAt: Date.now() }));
    return row;
  }

  delete(id: string): void {
    this.state.prepared('DELETE FROM curated_lists WHERE id = ?').run(id);
  }

  bookIds(listId: string): string[] {
    const source = 'SELECT bookId FROM listed_books WHERE listId = ? ORDER BY position';
    return this.state.prepared<string>(source).pluck().all(listId);
  }

  listed(listId: string, bookId: string): ListedRow | undefined {
    const source = 'SELECT * FROM listed_books WHERE listId = ? AND bookId = ?';
    return this.state.prepared<ListedRow>(source).get(listId, bookId);
  }

  /** Among a group's lists or, for null, the reader's own. */
  lastAddedBy(readerId: number, groupId: number | null): ListedRow | undefined {
    const source = `SELECT listed.* FROM listed_books AS listed JOIN curated_lists ON id = listId
      WHERE listed.readerId = ? AND groupId IS ? ORDER BY addedAt DESC LIMIT 1`;
    return this.state.prepared<ListedRow>(source).get(readerId, groupId);
  }

  /** A new book goes last, unless `order` gives the whole list's. */
  put(row: ListedRow, order?: string[]): void {
    const put = `INSERT INTO listed_books VALUES (@listId, @bookId,
        (SELECT ifnull(max(position) + 1, 0) FROM listed_books WHERE listId = @listId), @note, @readerId, @addedAt)
      ON CONFLICT DO UPDATE SET note = @note, readerId = @readerId, addedAt = @addedAt`;
    const place = 'UPDATE listed_books SET position = ? WHERE listId = ? AND bookId = ?';
    this.state.transaction(() => {
      this.state.prepared(put).run(row);
      order?.forEach((bookId, position) => this.state.prepared(place).run(position, row.listId, bookId));
    });
  }

  remove(listId: string, bookId: string): void {
    this.state.prepared('DELETE FROM listed_books WHERE listId = ? AND bookId = ?').run(listId, bookId);
  }
}
