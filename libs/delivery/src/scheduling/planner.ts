import { type Book, type BookFile, Catalog, Libraries, type Library } from '@anaquel/catalog';
import { type FailureReason, WHOLE_CATALOG } from '@anaquel/contracts';
import { mediaTypeOf } from '@anaquel/formats';
import { messageOf, Settings } from '@anaquel/platform';
import { Readers } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import { FileIdCache } from '../file-id-cache';
import type { QueuedRow } from '../ledger/delivery-row';
import type { Lane, StoredFile, Task } from '../queue/job';
import { Sender } from '../sender';
import { bookCaption } from '../texts/caption';
import { FailureNotices } from '../texts/failure-notices';
import { fileNameOf } from '../texts/file-name';
import type { Ticket } from './chat-lines';

export interface Obstacle {
  reason: FailureReason;
  detail: string | null;
}

type Plan = { lane: Lane; task: () => Promise<Task> } | { lane: 'light'; obstacle: Obstacle };

function blocked(reason: FailureReason, detail: string | null = null): Plan {
  return { lane: 'light', obstacle: { reason, detail } };
}

/** Decides what a row's next job is, from the catalogue as it is now. It never touches a library's disk. */
@Injectable()
export class Planner {
  constructor(
    private readonly settings: Settings,
    private readonly catalog: Catalog,
    private readonly libraries: Libraries,
    private readonly fileIds: FileIdCache,
    private readonly notices: FailureNotices,
    private readonly sender: Sender,
    private readonly readers: Readers,
  ) {}

  laneOf(ticket: Ticket): Lane {
    return ticket.flight?.lane ?? ticket.lane ?? this.plan(ticket).lane;
  }

  plan(ticket: Ticket): Plan {
    let plan: Plan;
    try {
      plan = this.planRow(ticket.row);
    } catch (error) {
      plan = blocked('gave-up', messageOf(error));
    }
    ticket.lane = plan.lane;
    return plan;
  }

  private planRow(row: QueuedRow): Plan {
    if (row.status !== 'queued') {
      return { lane: 'light', task: async () => ({ kind: 'notice', notice: await this.notices.of(row) }) };
    }
    if (this.readers.roleOf(row.readerId) === 'blocked')
      return blocked('cancelled', 'The reader was blocked');
    // The reader's scope was checked when the request was accepted.
    const book = this.catalog.book(WHOLE_CATALOG, row.bookId);
    const file = book?.files.find(({ format }) => format === row.format);
    const library = book && this.libraries.get(book.libraryId);
    if (!book || !file || !library) return blocked('book-gone');

    const stored = this.fileIds.lookUp(book, file);
    if (stored?.version === file.version) {
      const { fileId } = stored;
      return {
        lane: 'light',
        task: async () => ({ kind: 'cached', fileId, caption: await bookCaption(book, row.locale) }),
      };
    }
    if (file.size > this.sender.uploadLimit && stored?.size !== file.size) return blocked('too-large');
    if (library.state === 'offline') return blocked('library-offline');
    return { lane: 'upload', task: () => this.uploadTask(row, book, file, library, stored) };
  }

  private async uploadTask(
    row: QueuedRow,
    book: Book,
    { name, size, version, format }: BookFile,
    { root }: Library,
    earlier: StoredFile | null,
  ): Promise<Task> {
    const position = this.settings.LIBRARY_PATH.indexOf(root);
    const allRoots = this.libraries.roots();
    return {
      kind: 'upload',
      source: { root, position, allRoots, folder: book.folder, name, size, version, cover: book.cover },
      fileName: fileNameOf(book, format),
      mediaType: mediaTypeOf(format),
      caption: await bookCaption(book, row.locale),
      earlier,
    };
  }
}
