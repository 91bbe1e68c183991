import { type OnForgetReader, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { Progress } from '../protocol';

/** For each reader. One more drops the one left alone longest. */
const MAX_DOCUMENTS = 5000;

interface SyncedDocument {
  /** The last one, as it came. */
  push: Progress | null;
  /** Of the book's place, when that push became it. */
  revision: number | null;
  /** Of the book's place, when a device last asked for it. Null for a document that is no known book. */
  seenRevision: number | null;
}

/** What readers' devices have said of each document, whether or not it came from this library. */
@Injectable()
export class DocumentStore implements OnForgetReader {
  constructor(private readonly state: StateDatabase) {}

  onForgetReader(readerId: number): void {
    this.state.prepared('DELETE FROM kosync_documents WHERE readerId = ?').run(readerId);
  }

  find(readerId: number, document: string): SyncedDocument {
    const row = this.state
      .prepared<Omit<SyncedDocument, 'push'> & { push: string | null }>(
        'SELECT push, revision, seenRevision FROM kosync_documents WHERE readerId = ? AND document = ?',
      )
      .get(readerId, document);
    return {
      revision: null,
      seenRevision: null,
      ...row,
      push: JSON.parse(row?.push ?? 'null') as Progress | null,
    };
  }

  put(readerId: number, document: string, change: Partial<SyncedDocument>): void {
    const { push, revision, seenRevision } = { ...this.find(readerId, document), ...change };
    this.state.transaction(() => {
      this.state
        .prepared('REPLACE INTO kosync_documents VALUES (?, ?, ?, ?, ?, ?)')
        .run(readerId, document, Date.now(), push && JSON.stringify(push), revision, seenRevision);
      this.state
        .prepared(
          `DELETE FROM kosync_documents WHERE rowid IN (
             SELECT rowid FROM kosync_documents WHERE readerId = ? ORDER BY usedAt DESC LIMIT -1 OFFSET ?)`,
        )
        .run(readerId, MAX_DOCUMENTS);
    });
  }
}
