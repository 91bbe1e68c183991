import type { LibraryStatus, OfflineReason, ScanStep, ScanSummary } from '@anaquel/contracts';
import type { BookPlace, LibraryIdentity, Outage, StoredLibrary, StoredProblem } from '../store/entities';
import type { OpenBook } from './watchdog';

/** What the main thread asks of the ingest thread: one scan at one library. */
export interface ScanOrder {
  library: StoredLibrary;
  /** Written by Anaquel itself: its files are whole, and what is gone was deleted. */
  own: boolean;
  /** The outage that the owner has confirmed to be a real deletion. */
  confirmed: OfflineReason | null;
  /** Of every library being served. */
  roots: string[];
  servesSample: boolean;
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
}

/** What state.db must hold before the catalogue does, so that a crash between the two loses nothing. */
export interface JournalEntries {
  places?: BookPlace[];
  arrivals?: string[];
  problems?: StoredProblem[];
  solvedProblems?: string[];
  tagNames?: string;
}

export type ScanCounts = Pick<ScanSummary, 'added' | 'changed' | 'removed'>;

export interface Conclusion extends ScanCounts {
  outage: Outage | null;
  /** Null unless the library was seen whole. */
  seen: { marks: LibraryIdentity; books: number } | null;
  fromScratch?: boolean;
  /** Some files were still being written. */
  unsettled?: boolean;
  /** The libraries inside a plain folder. */
  nested?: string[];
}

export const NOTHING_NEW: Conclusion = { added: 0, changed: 0, removed: 0, outage: null, seen: null };

export type Progress = Pick<ScanStep, 'phase' | 'done' | 'total'>;
export type Unwatchable = Extract<LibraryStatus['watching'], 'too-large' | 'network-share'>;

/** What the ingest thread may ask of the main thread, which alone writes state.db. */
export interface ServerCalls {
  /** `matches` are the stored libraries that this one could be, the likeliest first. */
  identify(matches: string[], uuid: string | null): Promise<StoredLibrary>;
  record(entries: JournalEntries): Promise<void>;
  renameTags(renames: TagRename[]): Promise<void>;
  watch(what: 'database' | string[] | Unwatchable): Promise<void>;
  conclude(conclusion: Conclusion): Promise<void>;
}

export type Failure = 'catalog-damaged' | 'disk-full' | 'other';

export type ScanEnd =
  | { kind: 'done' }
  | { kind: 'failed'; failure: Failure; detail: string }
  | { kind: 'choked'; book: OpenBook; cause: 'too-slow' | 'too-large' }
  /** It writes nothing more, but its process lives until the call into the library returns. */
  | { kind: 'hung' };

/** A part of a file that a scan will soon read. */
export interface Wanted {
  file: string;
  /** An offset. */
  near: number;
}

export type ScanMessage =
  { call: keyof ServerCalls; values: unknown[] } | { progress: Progress } | { end: ScanEnd };

/** What the scan's thread sends. Its host keeps `wanted` and passes on the rest. */
export type ThreadMessage = ScanMessage | { wanted: Wanted[] };

export type Reply = { value?: unknown } | { error: string };

/** Linux takes one watch for each folder, and often allows a user 8,192 in all. */
export const MAX_WATCHED_FOLDERS = 4000;
