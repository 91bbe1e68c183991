import type { Book, BookFile } from '@anaquel/catalog';
import { BotIdentity, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { StoredFile } from './queue/job';
import { fileNameOf } from './texts/file-name';

/** The ids under which Telegram already has this bot's books. */
@Injectable()
export class FileIdCache {
  constructor(
    private readonly state: StateDatabase,
    private readonly bot: BotIdentity,
  ) {}

  /** The id of the book's present file, if it has one. */
  get(book: Book, format: string): string | null {
    const file = book.files.find((candidate) => candidate.format === format);
    const stored = file && this.lookUp(book, file);
    return stored && stored.version === file.version ? stored.fileId : null;
  }

  /** For a book that came through Telegram, and so never needs an upload. */
  remember(book: Book, format: string, fileId: string, sha256: string | null = null): void {
    const file = book.files.find((candidate) => candidate.format === format);
    if (!file) return;
    const { version, size } = file;
    this.store(book.id, format, { fileId, version, size, sha256, name: fileNameOf(book, format) });
  }

  /** What was last uploaded, perhaps of an older version. A re-send cannot rename, so the name must match. */
  lookUp(book: Book, { format }: BookFile): StoredFile | null {
    const stored = this.state
      .prepared<StoredFile>(
        'SELECT fileId, version, name, size, sha256 FROM file_ids WHERE bookId = ? AND format = ? AND botId = ?',
      )
      .get(book.id, format, this.bot.id);
    return stored && stored.name === fileNameOf(book, format) ? stored : null;
  }

  store(bookId: string, format: string, stored: StoredFile): void {
    this.state
      .prepared(
        'REPLACE INTO file_ids VALUES (@bookId, @format, @botId, @fileId, @version, @name, @size, @sha256)',
      )
      .run({ ...stored, bookId, format, botId: this.bot.id });
  }

  /** Leaves alone an id that has replaced the refused one meanwhile. */
  dropRefused(bookId: string, fileId: string): void {
    this.state.prepared('DELETE FROM file_ids WHERE bookId = ? AND fileId = ?').run(bookId, fileId);
  }

  drop(bookId: string): void {
    this.state.prepared('DELETE FROM file_ids WHERE bookId = ?').run(bookId);
  }
}
