import { type Book, Libraries } from '@anaquel/catalog';
import { FileContent, fileNameOf, FileOpener, fileRefOf, IN_TELEGRAM, type Offer } from '@anaquel/files';
import { BotIdentity, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import pTimeout from 'p-timeout';

/** A disk that is asleep or hung must not hold up a book that Telegram already has. */
const DISK_PATIENCE_MS = 1000;

export interface StoredFile {
  bookId: string;
  format: string;
  fileId: string;
  name: string;
  size: number;
  sha256: string | null;
  /** What the catalogue and the disk said of the file when these bytes were last known to be its own. */
  version: string;
  stamp: string | null;
}

/** The ids under which Telegram already has this bot's books. */
@Injectable()
export class FileIdCache {
  private readonly comparing = new Map<string, Promise<StoredFile | null>>();

  constructor(
    private readonly state: StateDatabase,
    private readonly bot: BotIdentity,
    private readonly libraries: Libraries,
    private readonly opener: FileOpener,
  ) {}

  /** Whether there is an id, which may be of older bytes. */
  has(book: Book, offer: Offer): boolean {
    return !!this.lookUp(book, offer);
  }

  /** The id, if it is of the file as it is now; otherwise it is dropped. Rejects with `FileUnavailable`. */
  async current(book: Book, offer: Offer): Promise<StoredFile | null> {
    const stored = this.lookUp(book, offer);
    if (!stored) return null;
    if (stored.version === offer.source.version) {
      const asking = this.opener.stamp(fileRefOf(book, offer), this.libraries.all()).catch(() => undefined);
      const stamp = await pTimeout(asking, { milliseconds: DISK_PATIENCE_MS, message: false });
      // With no stamp, nothing has checked that the upload was of a whole file.
      const isWhole = stored.stamp !== null || stored.size >= offer.source.size;
      if (stamp ? stamp === stored.stamp : isWhole) return stored;
    }
    const comparison =
      this.comparing.get(stored.fileId) ??
      this.compare(book, offer, stored).finally(() => this.comparing.delete(stored.fileId));
    this.comparing.set(stored.fileId, comparison);
    return comparison;
  }

  /** For a book that came through Telegram, and so never needs an upload. */
  remember(book: Book, format: string, fileId: string, sha256: string): void {
    const file = book.files.find((candidate) => candidate.format === format);
    if (!file) return;
    const name = fileNameOf(book, format, IN_TELEGRAM);
    this.store({
      bookId: book.id,
      format,
      fileId,
      name,
      size: file.size,
      sha256,
      version: file.version,
      stamp: null,
    });
  }

  store(stored: StoredFile): void {
    const values = '@bookId, @format, @botId, @fileId, @version, @name, @size, @sha256, @stamp';
    this.state.prepared(`REPLACE INTO file_ids VALUES (${values})`).run({ ...stored, botId: this.bot.id });
  }

  drop(bookId: string): void {
    this.state.prepared('DELETE FROM file_ids WHERE bookId = ?').run(bookId);
  }

  /** Leaves alone an id that has replaced this one meanwhile. */
  dropOne({ bookId, fileId }: Pick<StoredFile, 'bookId' | 'fileId'>): void {
    this.state.prepared('DELETE FROM file_ids WHERE bookId = ? AND fileId = ?').run(bookId, fileId);
  }

  /** Telegram cannot rename a stored file, so the name must match, unless there is nothing to upload in its place. */
  private lookUp(book: Book, { format }: Offer): StoredFile | undefined {
    const stored = this.state
      .prepared<StoredFile>('SELECT * FROM file_ids WHERE bookId = ? AND format = ? AND botId = ?')
      .get(book.id, format, this.bot.id);
    if (!stored || this.libraries.get(book.libraryId)?.state !== 'online') return stored;
    return stored.name === fileNameOf(book, format, IN_TELEGRAM) ? stored : undefined;
  }

  /** The same bytes keep their id, so that editing tags in Calibre costs no upload. */
  private async compare(book: Book, offer: Offer, stored: StoredFile): Promise<StoredFile | null> {
    const file = await this.opener.open(fileRefOf(book, offer), this.libraries.all());
    if (file.size !== stored.size || (await new FileContent(file).digest()) !== stored.sha256) {
      this.dropOne(stored);
      return null;
    }
    this.store({ ...stored, version: offer.source.version, stamp: file.stamp });
    return stored;
  }
}
