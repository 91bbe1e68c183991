import { type Book, Catalog, Libraries } from '@anaquel/catalog';
import { WHOLE_CATALOG } from '@anaquel/contracts';
import { DeliveryEvents } from '@anaquel/delivery';
import { chooseFile, FileOpener, fileRefOf, FileUnavailable } from '@anaquel/files';
import { type Caller, messageOf, type OnForgetReader, Shutdown, StateDatabase } from '@anaquel/platform';
import { History } from '@anaquel/shelves';
import { Injectable, Logger } from '@nestjs/common';
import PQueue from 'p-queue';
import pTimeout from 'p-timeout';
import { contentDigest, nameDigests } from './digests';

/** For each reader: those of about 5,000 files. */
const MAX_NAMES = 30_000;
/** KOReader waits two seconds for an answer. */
const PATIENCE = { milliseconds: 1000, fallback: () => undefined };
const READ_TIMEOUT = { milliseconds: 30_000 };
const WHOLE_HISTORY = { limit: 1000 };

export interface BookFile {
  book: Book;
  format: string;
}

/**
 * Knows which book a document is. A file's content names it for everyone. Its name does so only for the reader
 * who received it, since names are not unique.
 */
@Injectable()
export class HandedOutFiles implements OnForgetReader {
  private readonly logger = new Logger('Kosync');
  private readonly queue = new PQueue({ concurrency: 1 });
  private readonly caughtUp = new Set<number>();

  constructor(
    private readonly state: StateDatabase,
    private readonly catalog: Catalog,
    private readonly libraries: Libraries,
    private readonly opener: FileOpener,
    private readonly history: History,
    private readonly shutdown: Shutdown,
    deliveries: DeliveryEvents,
  ) {
    // Noted now, while the file and its title are still those that went out.
    deliveries.on('delivered', ({ readerId, bookId, format, via }) =>
      this.later(1, () => this.note(readerId, bookId, format, via === 'email')),
    );
  }

  onForgetReader(readerId: number): void {
    this.state.prepared('DELETE FROM kosync_names WHERE readerId = ?').run(readerId);
  }

  /** Null for a document from elsewhere, and for a book that the caller does not see. */
  async recognize(caller: Caller, document: string): Promise<BookFile | null> {
    const known = this.find(caller, document);
    if (known) return known;
    this.catchUp(caller);
    await pTimeout(this.queue.onIdle(), PATIENCE);
    return this.find(caller, document);
  }

  private find({ readerId, scope }: Caller, document: string): BookFile | null {
    const files = this.state
      .prepared<{ bookId: string; format: string }>(
        `SELECT bookId, format FROM kosync_names WHERE readerId = @readerId AND document = @document
         UNION SELECT bookId, format FROM kosync_files WHERE document = @document`,
      )
      .all({ readerId, document })
      .flatMap(({ bookId, format }) => this.catalog.byIds(scope, [bookId]).map((book) => ({ book, format })));
    // A library can hold one file twice.
    return files.find(({ book }) => this.history.has(readerId, book.id)) ?? files[0] ?? null;
  }

  /** For files that went out before there was sync, or just before a crash. The history has only the last format. */
  private catchUp(caller: Caller): void {
    const { readerId } = caller;
    if (this.caughtUp.has(readerId)) return;
    this.caughtUp.add(readerId);
    const isNoted = this.state.prepared('SELECT 1 FROM kosync_names WHERE bookId = ? AND readerId = ?');
    const isRead = this.state.prepared('SELECT 1 FROM kosync_files WHERE bookId = ? AND format = ?');
    for (const { book, format: last } of this.history.page(caller, WHOLE_HISTORY).items) {
      const hasNames = isNoted.get(book.id, readerId);
      for (const format of new Set([...book.files.map((file) => file.format), last])) {
        if (!hasNames || !isRead.get(book.id, format))
          this.later(0, () => this.note(readerId, book.id, format, true));
      }
    }
  }

  private later(priority: number, work: () => Promise<void>): void {
    this.queue
      .add(async () => (this.shutdown.hasBegun ? undefined : work()), { priority })
      .catch((error: unknown) => {
        if (error instanceof FileUnavailable || this.shutdown.hasBegun) return;
        this.logger.warn(`KOReader may not recognize a file: ${messageOf(error)}`);
      });
  }

  private async note(readerId: number, bookId: string, format: string, byMail: boolean): Promise<void> {
    const book = this.catalog.book(WHOLE_CATALOG, bookId);
    const offer = book && chooseFile(book, { format });
    if (!book || !offer) return;
    const names = await nameDigests(book, format, byMail);
    // They may have been forgotten meanwhile.
    if (this.history.has(readerId, book.id)) this.noteNames(readerId, { book, format }, names);

    const [ref, libraries] = [fileRefOf(book, offer), this.libraries.all()];
    const isRead = this.state.prepared(
      'SELECT 1 FROM kosync_files WHERE bookId = ? AND format = ? AND stamp = ?',
    );
    if (isRead.get(book.id, format, await this.opener.stamp(ref, libraries))) return;
    const { path, stamp } = await this.opener.open(ref, libraries);
    const document = await pTimeout(contentDigest(path), READ_TIMEOUT);
    this.state
      .prepared('REPLACE INTO kosync_files VALUES (?, ?, ?, ?)')
      .run(book.id, format, stamp, document);
  }

  private noteNames(readerId: number, { book, format }: BookFile, names: string[]): void {
    const put = this.state.prepared(
      `INSERT INTO kosync_names (readerId, document, bookId, format) VALUES (?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET bookId = excluded.bookId, format = excluded.format
       WHERE bookId <> excluded.bookId OR format <> excluded.format`,
    );
    const prune = this.state.prepared(
      `DELETE FROM kosync_names WHERE id IN (
         SELECT id FROM kosync_names WHERE readerId = ? ORDER BY id DESC LIMIT -1 OFFSET ?)`,
    );
    this.state.transaction(() => {
      const changes = names.map((name) => put.run(readerId, name, book.id, format).changes);
      if (changes.includes(1)) prune.run(readerId, MAX_NAMES);
    });
  }
}
