import type { CoverSource } from '@anaquel/catalog';
import type { ChatAddress, Notice, SendFailure } from '../sender';

/** Uploads have a lane of their own, so that they never hold up what takes one short call. */
export type Lane = 'light' | 'upload';

export interface StoredFile {
  fileId: string;
  /** The catalogue's version of the file when it was uploaded. */
  version: string;
  name: string;
  size: number;
  sha256: string | null;
}

/** Where a book's file is, as the server sees it. */
export interface FileSource {
  root: string;
  /** The library's index in the server's `LIBRARY_PATH`, or -1. */
  position: number;
  allRoots: string[];
  folder: string;
  name: string;
  size: number;
  version: string;
  cover: CoverSource | null;
}

export interface UploadTask {
  kind: 'upload';
  source: FileSource;
  fileName: string;
  mediaType: string;
  caption: string;
  /** An upload of an earlier version, which serves again if the bytes are the same. */
  earlier: StoredFile | null;
}

export type Task =
  UploadTask | { kind: 'cached'; fileId: string; caption: string } | { kind: 'notice'; notice: Notice };

/** Plain JSON with all that a consumer needs. It runs once; trying again is the scheduler's business. */
export interface Job {
  id: string;
  lane: Lane;
  to: ChatAddress;
  task: Task;
}

export type Outcome =
  | { kind: 'sent'; uploadedBytes: number; stored: StoredFile | null }
  | SendFailure
  | { kind: 'stale-file-id'; fileId: string }
  /** The bytes are more than the catalogue knew, and over the limit. */
  | { kind: 'outgrown'; size: number }
  | { kind: 'outage'; detail: string }
  | { kind: 'file-unreadable'; detail: string }
  /** Its consumer died or broke. */
  | { kind: 'interrupted'; detail: string }
  /** Never started, or stopped by a shutdown: no fault of the job's. */
  | { kind: 'released' };

/** Never rejects. */
export type RunJob = (job: Job, signal: AbortSignal) => Promise<Outcome>;
