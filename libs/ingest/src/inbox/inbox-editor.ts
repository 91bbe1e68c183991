import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type Book, Catalog, makeThumbnail } from '@anaquel/catalog';
import type { BookEdits, Editing, InboxChange } from '@anaquel/contracts';
import { type Caller, DataFolder, Refusal } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import pTimeout from 'p-timeout';
import { INBOX } from '../ids';
import { Scans } from '../queue/scans';
import { Adders } from './adders';
import { EDITS_FILE } from './edits';
import { SCAN_WAIT_MS } from './inbox';
import { type IncomingFile, Staging } from './staging';

const COVER_FILE = 'cover.jpg';

function noSuchBook(): Refusal {
  return new Refusal('not-found', 'book-not-found', 'There is no such book.');
}

function editsIn(folder: string): BookEdits {
  const path = join(folder, EDITS_FILE);
  return existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as BookEdits) : {};
}

/** Edits and removes the inbox's books. It changes the files beside a book, and a scan does the rest. */
@Injectable()
export class InboxEditor {
  constructor(
    private readonly folder: DataFolder,
    private readonly staging: Staging,
    private readonly adders: Adders,
    private readonly catalog: Catalog,
    private readonly scans: Scans,
  ) {}

  editing(caller: Caller, id: string): Editing {
    return this.rightsTo(caller, this.visible(caller, id));
  }

  async edit(caller: Caller, id: string, edits: BookEdits): Promise<InboxChange> {
    const book = this.editable(caller, id);
    // Taking a tag off can lift a bar, and putting one on can allow the book to somebody.
    if (edits.tags && caller.role !== 'admin')
      throw new Refusal('forbidden', 'tags-admins-only', 'Only an admin can change tags.');
    await this.replace(book, EDITS_FILE, (home) => JSON.stringify({ ...editsIn(home), ...edits }));
    return this.rescan();
  }

  async setCover(caller: Caller, id: string, image: IncomingFile): Promise<InboxChange> {
    const book = this.editable(caller, id);
    const { jpeg } = await this.staging.withFolder(async (staged) => {
      await this.staging.save(image, join(staged, COVER_FILE));
      const [root, folder] = [dirname(staged), basename(staged)];
      return makeThumbnail({ root, folder, cover: { kind: 'image', file: COVER_FILE } }, 'large');
    });
    if (!jpeg)
      throw new Refusal('impossible', 'not-a-picture', 'That file is not a picture that can be read.');
    await this.replace(book, COVER_FILE, () => jpeg);
    return this.rescan();
  }

  async remove(caller: Caller, id: string): Promise<InboxChange> {
    const book = this.editable(caller, id);
    await this.staging.withFolder((staged) => {
      // In one step, so that no scan finds the book without its edits.
      renameSync(this.homeOf(book), join(staged, 'removed'));
      return Promise.resolve(this.adders.delete(book.folder));
    });
    return this.rescan();
  }

  private visible({ scope }: Caller, id: string): Book {
    const book = this.catalog.book(scope, id);
    if (!book) throw noSuchBook();
    return book;
  }

  private rightsTo({ role, mayAddBooks, readerId }: Caller, { libraryId, folder }: Book): Editing {
    // A file that the owner put there by hand may share its folder with other books.
    const inInbox = libraryId === INBOX && /^[\da-f]{16}$/.test(folder);
    const isOwn = inInbox && mayAddBooks && this.adders.has(folder, readerId);
    return { inInbox, mayEdit: isOwn || (inInbox && role === 'admin') };
  }

  private editable(caller: Caller, id: string): Book {
    const book = this.visible(caller, id);
    const { inInbox, mayEdit } = this.rightsTo(caller, book);
    if (!inInbox) {
      const message = "This book is in one of the owner's libraries. Edit it in Calibre, or in its folder.";
      throw new Refusal('conflict', 'not-in-inbox', message);
    }
    if (!mayEdit)
      throw new Refusal(
        'forbidden',
        'not-yours',
        'Only an admin, or whoever added this book, can change it.',
      );
    return book;
  }

  /** The catalogue lists a removed book until the next scan. */
  private homeOf({ folder }: Book): string {
    const home = this.folder.path(INBOX, folder);
    if (!existsSync(home)) throw noSuchBook();
    return home;
  }

  /** Reads, writes and renames without a pause, so that two edits at once both hold. */
  private replace(book: Book, name: string, content: (home: string) => string | Buffer): Promise<void> {
    return this.staging.withFolder((staged) => {
      const home = this.homeOf(book);
      writeFileSync(join(staged, name), content(home), { flush: true });
      return Promise.resolve(renameSync(join(staged, name), join(home, name)));
    });
  }

  private async rescan(): Promise<InboxChange> {
    const scanned = this.scans.request(INBOX).then(() => true);
    return { pending: !(await pTimeout(scanned, { milliseconds: SCAN_WAIT_MS, message: false })) };
  }
}
