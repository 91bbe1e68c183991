import { existsSync } from 'node:fs';
import { readdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Book, type BookMetadata, Catalog, fold, Libraries } from '@anaquel/catalog';
import {
  type Addition,
  type AdditionRefusal,
  MAX_QUERY_LENGTH,
  type Scope,
  WHOLE_CATALOG,
} from '@anaquel/contracts';
import { splitBookName } from '@anaquel/formats';
import { type Caller, DataFolder, isRefusal, Refusal, Subprocess } from '@anaquel/platform';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { BookReading } from '../formats';
import { INBOX } from '../ids';
import { Scans } from '../queue/scans';
import { ScanJournal } from '../store/scan-journal';
import { Adders } from './adders';
import { EDITS_FILE, editsInCaption, withEdits } from './edits';
import { type IncomingFile, Staging } from './staging';

/** How long an answer waits for a scan of another library to make way. */
export const SCAN_WAIT_MS = 10_000;
/** At four bytes a character, this fits every file system's 255 bytes. */
const MAX_STEM = 60;
const REFUSALS = ['not-allowed', 'not-a-book', 'damaged', 'too-large', 'no-room'] as const;

interface Offer extends IncomingFile {
  name: string;
  caption?: string;
}

export interface Receipt extends Pick<Addition, 'outcome'> {
  format: string;
  sha256: string;
  /** Resolves when the book is listed; to null if that failed. It may be outside the sender's scope. */
  listed: Promise<Book | null>;
}

export function isAdditionRefusal(error: unknown): error is Refusal<AdditionRefusal | 'not-allowed'> {
  return REFUSALS.some((code) => isRefusal(error, code));
}

/** Only letters, digits and mild punctuation. A book with no title of its own is listed under this name. */
function safeStem(stem: string): string {
  const words = stem
    .normalize('NFC')
    .replace(/[^\p{L}\p{N}\p{M},.()'&+!-]+/gu, ' ')
    .replace(/^[^\p{L}\p{N}]+/u, '');
  return [...words].slice(0, MAX_STEM).join('').trim() || 'book';
}

/** A library in the data folder for books that people add. The owner's libraries are never written. */
@Injectable()
export class Inbox implements OnModuleInit {
  /** The files are strangers'. */
  private readonly inspector = new Subprocess<{ folder: string; name: string }, BookReading>('inspect', {
    timeLimitMs: 15_000,
    idleMs: 2000,
    execArgv: ['--max-old-space-size=128'],
  });

  constructor(
    private readonly folder: DataFolder,
    private readonly staging: Staging,
    private readonly adders: Adders,
    private readonly scans: Scans,
    private readonly journal: ScanJournal,
    private readonly libraries: Libraries,
    private readonly catalog: Catalog,
  ) {}

  onModuleInit(): void {
    if (existsSync(this.folder.path(INBOX))) this.serve();
  }

  /** Rejects with a refusal, or if `bytes` or the disk fails. */
  async add({ readerId, scope, mayAddBooks }: Caller, offer: Offer): Promise<Receipt> {
    if (!mayAddBooks)
      throw new Refusal(
        'forbidden',
        'not-allowed',
        'Only admins, and readers whom they allow, can add books.',
      );
    const named = splitBookName(offer.name);
    if (!named) throw new Refusal('impossible', 'not-a-book', 'That is not the name of a known book format.');
    const { format } = named;
    const name = `${safeStem(named.stem)}.${format}`;

    return this.staging.withFolder(async (staged) => {
      const { size, sha256 } = await this.staging.save(offer, join(staged, name));
      const reading = await this.inspector.run({ folder: staged, name }).catch(() => null);
      if (size === 0 || !reading?.problems.every(({ usable }) => usable))
        throw new Refusal('impossible', 'damaged', 'The file is empty or damaged.');
      const edits = reading.isNamedByPath ? editsInCaption(offer.caption ?? '') : null;
      const twin = this.twinOf(withEdits(reading.metadata, edits ?? {}), format, size, scope);
      if (twin) return { outcome: 'duplicate', format, sha256, listed: Promise.resolve(twin) };

      if (edits) await writeFile(join(staged, EDITS_FILE), JSON.stringify(edits), { flush: true });
      const home = sha256.slice(0, 16);
      const isNew = await this.moveIn(staged, home);
      if (isNew) this.adders.set(home, readerId);
      const listed = this.listed(home).catch(() => null);
      return { outcome: isNew ? 'added' : 'duplicate', format, sha256, listed };
    });
  }

  private serve(): void {
    this.scans.addOwnFolder(INBOX, 'Inbox', this.folder.path(INBOX));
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
    if (!this.libraries.get(INBOX)) this.serve();
    const target = this.folder.path(INBOX, home);
    try {
      await rename(staged, target);
      return true;
    } catch (error) {
      if (existsSync(target)) return false;
      throw error;
    }
  }

  private async listed(home: string): Promise<Book | null> {
    await this.scans.request(INBOX);
    const name = (await readdir(this.folder.path(INBOX, home))).find((file) => splitBookName(file));
    const id = name && this.journal.bookAt(INBOX, `${home}/${name}`);
    return id ? this.catalog.book(WHOLE_CATALOG, id) : null;
  }
}
