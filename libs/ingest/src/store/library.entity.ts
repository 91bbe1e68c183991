import type { LibraryStatus, OfflineReason, ScanSummary } from '@anaquel/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

export interface Outage {
  reason: OfflineReason;
  /** A sentence for the owner. */
  detail: string;
  /** Books that a confirmed deletion would remove. */
  vanished: number;
  /** More are gone than when the owner was first asked. */
  grew?: boolean;
}

/** What tells a library from any other, wherever it is mounted. */
export interface LibraryIdentity {
  kind: LibraryStatus['kind'];
  /** A few of its files. */
  sampleFiles: [path: string, size: number][];
  /** In a folder: whether any book had a sidecar. */
  hasSidecars?: boolean;
  /** Calibre's id for the library. */
  uuid?: string;
  /** Calibre numbers its books in order and never reuses a number. */
  highestNumber?: number;
}

@Entity('libraries')
export class StoredLibrary {
  @PrimaryColumn('text')
  id!: string;

  /** Where it was last seen; empty once another library has taken that path. */
  @Column('text')
  root!: string;

  /** Where its books' folders are, if that is apart from Calibre's database. */
  @Column('text', { nullable: true })
  booksRoot!: string | null;

  /** The folder library that it was found in. */
  @Column('text', { nullable: true })
  parentId!: string | null;

  /** Whether the last start named its path. */
  @Column('boolean')
  given!: boolean;

  @Column('simple-json', { name: 'marks' })
  identity!: LibraryIdentity;

  /** As of the last complete scan. */
  @Column('integer')
  books!: number;

  /** When the last complete scan began; null until one has found books. */
  @Column('integer', { name: 'lookedAt', nullable: true })
  scannedAt!: number | null;

  @Column('simple-json', { nullable: true })
  lastScan!: ScanSummary | null;

  @Column('simple-json', { nullable: true })
  outage!: Outage | null;
}
