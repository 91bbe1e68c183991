import type { BookBatch, BookRecord } from '@anaquel/catalog';
import type { BookPlace } from '../store/entities';
import { BatchPace } from './batch-pace';
import type { Inventory } from './inventory';
import type { Scan } from './scan';
import { ProblemList } from './problem-list';
import { hasTag, TagChanges } from './tag-changes';

/** What state.db must know of a large batch is sent ahead in parts. */
const MAX_UNRECORDED = 5000;

interface IncomingBook {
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
  private readonly pace = new BatchPace();
  private readonly places: BookPlace[] = [];
  private readonly arrivals: string[] = [];
  private readonly tagChanges = new TagChanges();

  constructor(
    private readonly scan: Scan,
    private readonly inventory: Inventory,
  ) {
    this.problems = new ProblemList(scan);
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
    if (!this.tagChanges.note(this.scan.catalog.peek(id)?.tags ?? [], tags)) return this.queue(book);
    this.inventory.scratch.run('INSERT INTO held VALUES (?, ?)', id, JSON.stringify(book));
    return undefined;
  }

  /** Tells of renamed tags, and then writes everything that is waiting. */
  async release(): Promise<void> {
    await this.scan.batches.drain();
    const renames = this.tagChanges.takeRenames((tag) => this.survives(tag));
    if (renames.length > 0) await this.scan.server.renameTags(renames);
    for (const { book } of this.inventory.scratch.each<{ book: string }>('held')) {
      await this.queue(JSON.parse(book) as IncomingBook);
    }
    this.inventory.scratch.run('DELETE FROM held');
    await this.flush();
    await this.scan.batches.close();
  }

  private survives(tag: string): boolean {
    for (const id of this.scan.catalog.idsTagged(this.scan.library.id, tag)) {
      const held = this.inventory.scratch.get<{ book: string }>('SELECT book FROM held WHERE id = ?', id);
      const keeps = held
        ? hasTag((JSON.parse(held.book) as IncomingBook).record.tags, tag)
        : !this.inventory.hasVanished(id);
      if (keeps) return true;
    }
    return false;
  }

  private queue({ record, place, arrived }: IncomingBook): Promise<void> | undefined {
    const batch = (this.batch ??= this.scan.batches.newBatch());
    batch.add(record);
    if (place) this.places.push(place);
    if (arrived) this.arrivals.push(record.id);
    if (this.pace.isFull(batch.size)) return this.flush();
    return this.places.length >= MAX_UNRECORDED ? this.record() : undefined;
  }

  private async record(): Promise<void> {
    await this.problems.save();
    await this.scan.record('places', this.places.splice(0));
    await this.scan.record('arrivals', this.arrivals.splice(0));
  }

  private async flush(): Promise<void> {
    const { batch } = this;
    await this.record();
    if (!batch) return;
    this.batch = undefined;
    await this.scan.batches.write(batch);
    this.pace.wrote(batch.size);
  }
}
