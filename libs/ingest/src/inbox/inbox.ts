import { createHash } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Book, type BookMetadata, Catalog, fold, Libraries } from '@anaquel/catalog';
import { MAX_QUERY_LENGTH, type Scope, WHOLE_CATALOG } from '@anaquel/contracts';
import { DataFolder, Subprocess } from '@anaquel/platform';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { BookReading } from '../formats';
import { INBOX } from '../ids';
import { Scans } from '../queue/scans';
import { ScanJournal } from '../store/scan-journal';

const STAGING = 'inbox-staging';
/** At four bytes a character, this fits every file system's 255 bytes. */
const MAX_STEM = 60;

interface Offer {
  stem: string;
  format: string;
  bytes: AsyncIterable<Uint8Array>;
  /** The sender's, so that a duplicate names no book that they cannot see. */
  scope: Scope;
}

export type InboxOutcome =
  | { kind: 'damaged' }
  | { kind: 'duplicate'; book: Book | null }
  /** `book` resolves when the scan has listed it; to null if that failed. */
  | { kind: 'saved'; sha256: string; book: Promise<Book | null> };

/** Only letters, digits and mild punctuation. A book with no title of its own is listed under this name. */
function safeStem(stem: string): string {
  const words = stem
    .normalize('NFC')
    .replace(/[^\p{L}\p{N}\p{M},.()'&+!-]+/gu, ' ')
    .replace(/^[^\p{L}\p{N}]+/u, '');
  return [...words].slice(0, MAX_STEM).join('').trim() || 'book';
}

/** A library in the data folder for books that are sent to the bot. The owner's libraries are never written. */
@Injectable()
export class Inbox implements OnModuleInit {
  /** The files are strangers'. */
  private readonly inspector = new Subprocess<{ folder: string; name: string }, BookReading>('inspect', {
    timeLimitMs: 15_000,
    idleMs: 2000,
    execArgv: ['--max-old-space-size=128'],
  });
  private isStagingClean: Promise<void> | undefined;

  constructor(
    private readonly folder: DataFolder,
    private readonly scans: Scans,
    private readonly journal: ScanJournal,
    private readonly libraries: Libraries,
    private readonly catalog: Catalog,
  ) {}

  onModuleInit(): void {
    if (existsSync(this.folder.path(INBOX))) this.serve();
  }

  /** Rejects only if `bytes` or the disk fails. */
  async add({ stem, format, bytes, scope }: Offer): Promise<InboxOutcome> {
    const staged = await this.stagingFolder();
    try {
      const name = `${safeStem(stem)}.${format}`;
      const hash = createHash('sha256');
      let size = 0;
      const measured = async function* (): AsyncIterable<Uint8Array> {
        for await (const chunk of bytes) {
          hash.update(chunk);
          size += chunk.length;
          yield chunk;
        }
      };
      await pipeline(measured, createWriteStream(join(staged, name), { flush: true }));
      const reading = await this.inspector.run({ folder: staged, name }).catch(() => null);
      if (!reading?.problems.every(({ usable }) => usable)) return { kind: 'damaged' };
      const twin = this.twinOf(reading.metadata, format, size, scope);
      if (twin) return { kind: 'duplicate', book: twin };

      const sha256 = hash.digest('hex');
      const home = sha256.slice(0, 16);
      if (!(await this.moveIn(staged, home))) return { kind: 'duplicate', book: null };
      return { kind: 'saved', sha256, book: this.listed(`${home}/${name}`) };
    } finally {
      await rm(staged, { recursive: true, force: true });
    }
  }

  private serve(): void {
    this.scans.addOwnFolder(INBOX, 'Inbox', this.folder.path(INBOX));
  }

  private async stagingFolder(): Promise<string> {
    const staging = this.folder.path(STAGING);
    // Whatever is there at first was cut off by a crash.
    await (this.isStagingClean ??= rm(staging, { recursive: true, force: true }));
    await mkdir(staging, { recursive: true });
    return mkdtemp(join(staging, 'book-'));
  }

  /** The same edition: equal title, authors and format, and the same ISBN or size. */
  private twinOf(
    { title, authors, identifiers }: BookMetadata,
    format: string,
    size: number,
    scope: Scope,
  ): Book | undefined {
    const names = (list: string[]): string => list.map(fold).sort().join('|');
    const q = fold(`${title} ${authors[0] ?? ''}`).slice(0, MAX_QUERY_LENGTH);
    const { isbn } = identifiers;
    return this.catalog
      .books(scope, { q, format, limit: 50 })
      .items.filter(
        (book) =>
          fold(book.title) === fold(title) && names(book.authors.map(({ name }) => name)) === names(authors),
      )
      .find(
        (book) =>
          book.files.some((file) => file.format === format && file.size === size) ||
          (isbn !== undefined && this.catalog.book(scope, book.id)?.identifiers['isbn'] === isbn),
      );
  }

  /** A book's folder is named after its bytes, so false means that they are here already. */
  private async moveIn(staged: string, home: string): Promise<boolean> {
    if (!this.libraries.get(INBOX)) {
      this.serve();
      // A library's first scan announces nothing to followers, so it is spent on the empty folder.
      await this.scans.request(INBOX);
    }
    const target = this.folder.path(INBOX, home);
    try {
      await rename(staged, target);
      return true;
    } catch (error) {
      if (existsSync(target)) return false;
      throw error;
    }
  }

  private async listed(path: string): Promise<Book | null> {
    await this.scans.request(INBOX);
    const id = this.journal.bookAt(INBOX, path);
    return id === null ? null : this.catalog.book(WHOLE_CATALOG, id);
  }
}
