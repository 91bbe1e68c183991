import type { LibraryStatus, ScanStep, ScanSummary } from '@anaquel/contracts';
import type { JournalEntries } from '../store/journal-entries';
import type { LibraryIdentity, Outage, StoredLibrary } from '../store/library.entity';
import type { OpenBook } from './watchdog';

/** The deletion that the owner was shown, and said yes to. */
export type Confirmation = Pick<Outage, 'reason' | 'vanished'>;

/** What the server asks of a scan's process: one scan of one library. */
export interface ScanOrder {
  library: StoredLibrary;
  /** Written by Anaquel itself: its files are whole, and what is gone was deleted. */
  own: boolean;
  confirmed: Confirmation | null;
  served: Pick<StoredLibrary, 'id' | 'root' | 'booksRoot'>[];
  /** Some library, which may be a Calibre database, is yet to look for its book folders. */
  othersUnseen: boolean;
  /** Some library that has never been read is unreadable, so its book folders may be anywhere. */
  othersUnread: boolean;
  dataFolder: string;
  catalogFile: string;
  stateFile: string;
  /** An empty folder, removed afterwards. */
  scratch: string;
  watchdog: SharedArrayBuffer;
}

export interface TagRename {
  from: string;
  /** Empty when the tag is gone and nothing took its place. */
  to: string[];
  /** The tag is gone, and there is no telling which tags its books have instead. */
  mayBeMerged?: boolean;
}

export interface Conclusion extends Pick<ScanSummary, 'added' | 'changed' | 'removed'> {
  outage: Outage | null;
  /** Null unless the library was seen whole. */
  seen: { identity: LibraryIdentity; books: number } | null;
  fromScratch?: boolean;
  /** It has what may be the book folders of a library that is yet to be scanned, and read nothing. */
  postponed?: boolean;
  /** Some files were still being written. */
  unsettled?: boolean;
  /** The libraries inside a plain folder. */
  nested?: string[];
  /** What a scan of a plain folder costs when nothing has changed. */
  walkMs?: number;
  /** Where a Calibre library's book folders were found; null if nowhere. */
  bookFolders?: string | null;
}

export const NOTHING_NEW: Conclusion = { added: 0, changed: 0, removed: 0, outage: null, seen: null };

export type Progress = Pick<ScanStep, 'phase' | 'done' | 'total'>;

/** What a scan may ask of the server, which alone writes state.db. */
export interface ServerCalls {
  /** `matches` are the stored libraries that this one could be, the likeliest first. */
  identify(matches: string[], identity: LibraryIdentity): Promise<StoredLibrary>;
  record(entries: JournalEntries): Promise<void>;
  renameTags(renames: TagRename[]): Promise<void>;
  watchDatabase(): Promise<void>;
  /** `watching` says whether those are all the folders, and if not, why. */
  watchFolders(folders: string[], watching: LibraryStatus['watching']): Promise<void>;
  conclude(conclusion: Conclusion): Promise<void>;
}

export type Failure = 'catalog-damaged' | 'disk-full' | 'other';

export type ScanEnd =
  | { kind: 'done' }
  | { kind: 'failed'; failure: Failure; detail: string }
  | { kind: 'stuck-on-book'; book: OpenBook; cause: 'too-slow' | 'too-large' }
  /** It writes nothing more, but its process lives until the call into the library returns. */
  | { kind: 'hung' };

export type ScanMessage =
  { call: keyof ServerCalls; values: unknown[] } | { progress: Progress } | { end: ScanEnd };

export type Reply = { value?: unknown } | { error: string };
