import type { FollowKind } from '@anaquel/contracts';
import { EntitySchema } from 'typeorm';

export interface ShelfEntry {
  /** Grows with time, so it orders a shelf and serves as its cursor. */
  position: number;
  readerId: number;
  shelf: 'favorites' | 'history';
  bookId: string;
  /** The format received; empty for a favourite. */
  format: string;
  addedAt: number;
}

export const ShelfEntryEntity = new EntitySchema<ShelfEntry>({
  name: 'shelf_entries',
  columns: {
    position: { type: 'integer', primary: true, generated: true },
    readerId: { type: 'integer' },
    shelf: { type: 'text' },
    bookId: { type: 'text' },
    format: { type: 'text' },
    addedAt: { type: 'integer' },
  },
});

export interface FollowRow {
  id: number;
  readerId: number;
  kind: FollowKind;
  /** An author's or a series' id, or the words of a search. */
  target: string;
  name: string;
}

export const FollowEntity = new EntitySchema<FollowRow>({
  name: 'follows',
  columns: {
    id: { type: 'integer', primary: true, generated: true },
    readerId: { type: 'integer' },
    kind: { type: 'text' },
    target: { type: 'text' },
    name: { type: 'text' },
  },
});
