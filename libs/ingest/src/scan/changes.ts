import type { BookBatch, BookRecord } from '@anaquel/catalog';
import type { BookEdit, BookPlace } from '../store/journal-entries';
import { BatchPace } from './batch-pace';
import { editBetween } from './book-edit';
import { Inventory } from './inventory';
import { ProblemList } from './problem-list';
import type { Scan } from './scan';
import { isHidden, keysOfHiddenBooks, sharesKey } from './successors';
import { barringTags, hasTag, TagChanges } from './tag-changes';

/** What state.db must know of a large batch is sent ahead in parts. */
const MAX_UNRECORDED = 5000;

export interface IncomingBook {
  record: BookRecord;
  /** New to the library, and not only to the catalogue. */
  arrived: boolean;
  place?: BookPlace;
  edit?: BookEdit;
}

/** What a scan changes. Books go to the catalogue in batches, each after what state.db must know of it. */
export class Changes {
  added = 0;
  changed = 0;
  readonly inventory: Inventory;
  readonly problems: ProblemList;
  private batch: BookBatch | undefined;
  private readonly pace = new BatchPace();
  private readonly places: BookPlace[] = [];
  private readonly arrivals: string[] = [];
  private readonly edits: BookEdit[] = [];
  private readonly hidden: string[] = [];
  private readonly merged: [id: string, into: string][] = [];
  private readonly tagChanges = new TagChanges();
  private hiddenKeys: Set<string> | undefined;

  constructor(private readonly scan: Scan) {
    this.problems = new ProblemList(scan);
    this.inventory = new Inventory(scan, (version) => this.problems.mayHavePassed(version));
    this.inventory.scratch.exec('CREATE TABLE held (id TEXT PRIMARY KEY, book TEXT)');
  }

  /** A new copy of a hidden book is hidden before anybody can see it. */
  add(book: IncomingBook): Promise<void> | undefined {
    const { scan } = this;
    this.added++;
    const isNew = book.arrived || scan.catalogued || scan.library.scannedAt === null || !scan.recognised;
    this.hiddenKeys ??= keysOfHiddenBooks(scan);
    if (isNew && sharesKey(book.record, this.hiddenKeys)) this.hidden.push(book.record.id);
    return this.queue(book);
  }

  /** A book that loses a tag is held back until `release`: the tag may be one that hides it from a reader. */
  update(incoming: IncomingBook): Promise<void> | undefined {
    const { id } = incoming.record;
    if (this.inventory.stale(id)?.missing) this.added++;
    else this.changed++;
    const before = this.scan.catalog.peek(id);
    const book = before ? { ...incoming, edit: editBetween(before, incoming.record) } : incoming;
    if (!before || !this.tagChanges.note(barringTags(before), barringTags(book.record)))
      return this.queue(book);
    this.inventory.scratch.run('INSERT INTO held VALUES (?, ?)', id, JSON.stringify(book));
    return undefined;
  }

  /** Writes books that this scan has added once already. */
  async rewrite(books: IncomingBook[]): Promise<void> {
    for (const book of books) await this.queue(book);
    await this.commit();
  }

  /** The book `id` goes on as a part of the book `into`, which is hidden if it was. */
  merge(id: string, into: string): void {
    this.inventory.retire(id);
    this.merged.push([id, into]);
    if (isHidden(this.scan, id)) this.hidden.push(into);
  }

  /** Tells of renamed tags, and then writes everything that is waiting. */
  async release(): Promise<void> {
    await this.scan.batches.drain();
    const renames = this.tagChanges.takeRenames((tag) => this.survives(tag));
    // In the inbox a person edits one book, and renames nothing.
    if (renames.length > 0 && !this.scan.order.own) await this.scan.server.renameTags(renames);
    for (const { book } of this.inventory.scratch.each<{ book: string }>('held')) {
      await this.queue(JSON.parse(book) as IncomingBook);
    }
    this.inventory.scratch.run('DELETE FROM held');
    await this.commit();
  }

  /** Writes all but the books that are held back. */
  async commit(): Promise<void> {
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

  private queue({ record, place, arrived, edit }: IncomingBook): Promise<void> | undefined {
    const batch = (this.batch ??= this.scan.batches.newBatch());
    batch.add(record);
    if (place) this.places.push(place);
    if (arrived) this.arrivals.push(record.id);
    if (edit) this.edits.push(edit);
    if (this.pace.isFull(batch.size)) return this.flush();
    return this.places.length + this.edits.length >= MAX_UNRECORDED ? this.record() : undefined;
  }

  private async record(): Promise<void> {
    await this.problems.save();
    await this.scan.record('hidden', this.hidden.splice(0));
    await this.scan.record('successors', this.merged.splice(0));
    await this.scan.record('places', this.places.splice(0));
    await this.scan.record('arrivals', this.arrivals.splice(0));
    await this.scan.record('edits', this.edits.splice(0));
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
