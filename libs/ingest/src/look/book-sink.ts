import type { BookBatch, BookRecord } from '@anaquel/catalog';
import type { BookPlace } from '../store/entities';
import type { Inventory } from './inventory';
import type { Look } from './look';
import { ProblemList } from './problem-list';
import { hasTag, TagChanges } from './tag-changes';

const FIRST_BATCH_BOOKS = 500;
const USUAL_BATCH_BOOKS = 8000;
const MAX_BATCH_BOOKS = 60_000;
/** On a slow disk, books appear this often however few they are. */
const BATCH_MS = 3000;

/**
 * The first batches are small, so that the first results come early. A batch rewrites most pages of the
 * indexes however few its books, so only batches that grow with the catalogue keep a scan linear.
 */
function batchBooks(written: number): number {
  const warmingUp = Math.min(FIRST_BATCH_BOOKS + written, USUAL_BATCH_BOOKS);
  return Math.min(Math.max(warmingUp, written / 8), MAX_BATCH_BOOKS);
}

export interface IncomingBook {
  record: BookRecord;
  /** New to the library, and not only to the catalogue. */
  arrived: boolean;
  place?: BookPlace;
}

/** Writes books to the catalogue in batches, each after what state.db must know of it. */
export class BookSink {
  added = 0;
  changed = 0;
  readonly problems: ProblemList;
  private batch: BookBatch | undefined;
  private written = 0;
  private dueAt = Date.now() + BATCH_MS;
  private places: BookPlace[] = [];
  private arrivals: string[] = [];
  private readonly tagChanges = new TagChanges();

  constructor(
    private readonly look: Look,
    private readonly inventory: Inventory,
  ) {
    this.problems = new ProblemList(look);
    inventory.scratch.exec('CREATE TABLE held (id TEXT PRIMARY KEY, book TEXT)');
  }

  add(book: IncomingBook): Promise<void> | undefined {
    this.added++;
    return this.queue(book);
  }

  /** A book that loses a tag is held back until `release`: the tag may be one that hides it from a reader. */
  update(book: IncomingBook): Promise<void> | undefined {
    const { id, tags } = book.record;
    if (this.inventory.stale(id)?.missing) this.added++;
    else this.changed++;
    if (!this.tagChanges.note(this.look.catalog.peek(id)?.tags ?? [], tags)) return this.queue(book);
    this.inventory.scratch.run('INSERT INTO held VALUES (?, ?)', id, JSON.stringify(book));
    return undefined;
  }

  /** Tells of renamed tags, and then writes everything that is waiting. */
  async release(): Promise<void> {
    await this.look.batches.drain();
    const renames = this.tagChanges.takeRenames((tag) => this.survives(tag));
    if (renames.length > 0) await this.look.main.renameTags(renames);
    for (const { book } of this.inventory.scratch.each<{ book: string }>('held')) {
      await this.queue(JSON.parse(book) as IncomingBook);
    }
    this.inventory.scratch.run('DELETE FROM held');
    await this.flush();
    await this.look.batches.close();
  }

  private survives(tag: string): boolean {
    for (const id of this.look.catalog.idsTagged(this.look.library.id, tag)) {
      const held = this.inventory.scratch.get<{ book: string }>('SELECT book FROM held WHERE id = ?', id);
      const keeps = held
        ? hasTag((JSON.parse(held.book) as IncomingBook).record.tags, tag)
        : !this.inventory.hasVanished(id);
      if (keeps) return true;
    }
    return false;
  }

  private queue({ record, place, arrived }: IncomingBook): Promise<void> | undefined {
    const batch = (this.batch ??= this.look.batches.newBatch());
    batch.add(record);
    if (place) this.places.push(place);
    if (arrived) this.arrivals.push(record.id);
    const full = batch.size >= batchBooks(this.written) || Date.now() > this.dueAt;
    return full ? this.flush() : undefined;
  }

  private async flush(): Promise<void> {
    const { batch, look } = this;
    await this.problems.save();
    if (!batch) return;
    this.batch = undefined;
    this.written += batch.size;
    await look.record('places', this.places.splice(0));
    await look.record('arrivals', this.arrivals.splice(0));
    await look.batches.write(batch);
    this.dueAt = Date.now() + BATCH_MS;
  }
}
