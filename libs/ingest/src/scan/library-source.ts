import type { LibraryIdentity } from '../store/library.entity';
import type { Changes } from './changes';
import type { Conclusion } from './protocol';

/** What is at a library's path, before it is known which library that is. */
export interface OpenLibrary {
  /** As far as it shows without reading the books. */
  identity: LibraryIdentity;
  /** From 0, for a stored library that this cannot be; 1 or more for one that it surely is. */
  likeness(stored: LibraryIdentity): number;
  source(changes: Changes): LibrarySource;
}

export type Findings = { identity: LibraryIdentity; stamp?: string } & Pick<
  Conclusion,
  'nested' | 'unsettled' | 'walkMs' | 'bookFolders'
>;

/** Where a library's books come from: Calibre's database, or a folder's files. A scan calls these in order. */
export interface LibrarySource {
  /**
   * Lists the books, and updates those that the library has had. Returns how many others there are, or null if
   * other libraries must be scanned first.
   */
  updateKnown(): Promise<number | null>;
  /** Not called if too many books are gone, since the others may then be another disk's. */
  addOthers(): Promise<void>;
  finish(): Findings;
}
