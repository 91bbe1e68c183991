import type { OfflineReason, ScanSummary } from '@anaquel/contracts';
import { EntitySchema } from 'typeorm';

export interface Outage {
  reason: OfflineReason;
  /** A sentence for the owner. */
  detail: string;
  /** Books that a confirmed deletion would remove. */
  vanished: number;
}

/** What tells a library from any other, wherever it is mounted. */
export interface LibraryIdentity {
  /** Calibre's id for the library; null for a plain folder. */
  uuid: string | null;
  /** A few files of a plain folder. */
  witnesses: [path: string, size: number][];
  /** Calibre numbers its books in order and never reuses a number. */
  highestNumber: number;
}

export interface StoredLibrary {
  id: string;
  /** Where it was last seen; empty once another library has taken that path. */
  root: string;
  /** The folder library that it was found in. */
  parentId: string | null;
  /** Whether the last start named its path. */
  given: boolean;
  marks: LibraryIdentity;
  /** As of the last complete scan. */
  books: number;
  /** When the last complete scan began; null until one has found books. */
  lookedAt: number | null;
  lastScan: ScanSummary | null;
  outage: Outage | null;
}

export const LibraryEntity = new EntitySchema<StoredLibrary>({
  name: 'Library',
  tableName: 'libraries',
  columns: {
    id: { type: 'text', primary: true },
    root: { type: 'text' },
    parentId: { type: 'text', nullable: true },
    given: { type: 'boolean' },
    marks: { type: 'simple-json' },
    books: { type: 'integer' },
    lookedAt: { type: 'integer', nullable: true },
    lastScan: { type: 'simple-json', nullable: true },
    outage: { type: 'simple-json', nullable: true },
  },
});

/** A row of `book_places`: the id of a book that has no lasting key of its own. */
export interface BookPlace {
  bookId: string;
  place: string;
  version: string;
  /** One for each of its files, separated by spaces. */
  fingerprints: string;
  addedAt: number;
}

/** A row of `scan_problems`. */
export interface StoredProblem {
  path: string;
  /** Of the book that the file belongs to. The problem stands, unread, for as long as this does. */
  version: string;
  cause: string;
  detail: string;
  /** `unopened`: reading it stopped a scan, so the book is listed by its file name. */
  effect: 'listed' | 'unopened' | 'file-left-out' | 'book-left-out';
}
