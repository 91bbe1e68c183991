import { setImmediate } from 'node:timers/promises';
import { type Book, Catalog } from '@anaquel/catalog';
import { Arrivals, Scans } from '@anaquel/ingest';
import { Shutdown, StateDatabase } from '@anaquel/platform';
import { type Group, Groups, ReaderEvents, visibleThrough } from '@anaquel/readers';
import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { type ListViewer, managedGroup } from '../curated-lists/list-viewers';

const WEEK_MS = 7 * 86_400_000;
const RETRY_MS = 60_000;
const AFTER_SCAN_MS = 1000;
const ARRIVALS_PER_STEP = 500;
const BOOKS_SHOWN = 10;

export interface WeeklyPost {
  group: Group;
  threadId?: number;
  count: number;
  /** The last few to arrive. */
  books: Book[];
}

/** `later` tries again soon, `skipped` keeps the books for next week, and `closed` ends the group's posts. */
type Send = (post: WeeklyPost) => Promise<'sent' | 'later' | 'skipped' | 'closed'>;

interface Row {
  groupId: number;
  threadId: number | null;
  dueAt: number;
  lastArrival: number;
}

/** Tells the groups that ask for it of the week's new books. While none asks, there is no timer. */
@Injectable()
export class WeeklyPosts implements OnModuleDestroy {
  private readonly logger = new Logger('WeeklyPosts');
  private send: Send | undefined;
  private timer: NodeJS.Timeout | undefined;
  private posting: Promise<void> | undefined;

  constructor(
    private readonly state: StateDatabase,
    private readonly arrivals: Arrivals,
    private readonly scans: Scans,
    private readonly catalog: Catalog,
    private readonly groups: Groups,
    private readonly shutdown: Shutdown,
    events: ReaderEvents,
  ) {
    events.on('groupMigrated', (from, to) =>
      state.prepared('UPDATE OR REPLACE weekly_posts SET groupId = ? WHERE groupId = ?').run(to, from),
    );
  }

  start(send: Send): void {
    this.send = send;
    this.schedule();
  }

  async onModuleDestroy(): Promise<void> {
    this.send = undefined;
    clearTimeout(this.timer);
    if (this.posting) await this.shutdown.waitFor(this.posting);
  }

  /** Null when the group has not asked for the post. */
  nextFor(groupId: number): Date | null {
    const row = this.state.prepared<Row>('SELECT * FROM weekly_posts WHERE groupId = ?').get(groupId);
    return row ? new Date(row.dueAt) : null;
  }

  turnOn(viewer: ListViewer, threadId: number | undefined): void {
    this.state
      .prepared(
        'INSERT INTO weekly_posts VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET threadId = excluded.threadId',
      )
      .run(managedGroup(viewer), threadId ?? null, Date.now() + WEEK_MS, this.arrivals.lastPosition());
    this.schedule();
  }

  turnOff(viewer: ListViewer): void {
    this.end(managedGroup(viewer));
    this.schedule();
  }

  private schedule(atLeastMs = 0): void {
    clearTimeout(this.timer);
    if (!this.send || this.posting) return;
    const dueAt = this.state.prepared<number | null>('SELECT min(dueAt) FROM weekly_posts').pluck().get();
    if (typeof dueAt !== 'number') return;
    const wait = Math.min(Math.max(dueAt - Date.now(), atLeastMs), WEEK_MS);
    this.timer = setTimeout(() => this.wake(), wait);
  }

  private wake(): void {
    // While a catalogue is rebuilt, the week's books are not in it.
    if (this.scans.scanning) return this.schedule(AFTER_SCAN_MS);
    this.posting = this.postAllDue()
      .catch((error: unknown) => this.logger.error(error))
      .then(() => {
        this.posting = undefined;
        this.schedule(RETRY_MS);
      });
  }

  private async postAllDue(): Promise<void> {
    const due = this.state.prepared<Row>('SELECT * FROM weekly_posts WHERE dueAt <= ?').all(Date.now());
    for (const row of due) await this.post(row);
  }

  private async post({ groupId, threadId, dueAt, lastArrival }: Row): Promise<void> {
    const { ids, upTo } = await this.arrivedAfter(lastArrival, groupId);
    const group = this.groups.get(groupId);
    if (!group?.allowed) return this.end(groupId);
    if (!this.send || !this.nextFor(groupId)) return;
    const books = this.catalog.byIds(visibleThrough(group.scope), ids.slice(-BOOKS_SHOWN));
    const save = (nextAt: number, arrival: number): unknown =>
      this.state
        .prepared('UPDATE weekly_posts SET dueAt = ?, lastArrival = ? WHERE groupId = ?')
        .run(nextAt, arrival, groupId);

    // The week is spent before the post leaves, so no restart repeats it; its books only once it has arrived.
    const nextAt = dueAt + (Math.floor((Date.now() - dueAt) / WEEK_MS) + 1) * WEEK_MS;
    save(nextAt, lastArrival);
    const post = { group, threadId: threadId ?? undefined, count: ids.length, books };
    const outcome = books.length > 0 ? await this.send(post) : 'sent';
    if (outcome === 'sent') save(nextAt, upTo);
    if (outcome === 'later') save(dueAt, lastArrival);
    if (outcome === 'closed') this.end(groupId);
  }

  private async arrivedAfter(position: number, groupId: number): Promise<{ ids: string[]; upTo: number }> {
    const ids = new Set<string>();
    for (let upTo = position; ; await setImmediate()) {
      const group = this.groups.get(groupId);
      const batch = this.arrivals.after(upTo, ARRIVALS_PER_STEP);
      const last = batch.at(-1);
      if (!group || !last) return { ids: [...ids], upTo };
      const arrived = batch.map(({ bookId }) => bookId);
      for (const id of this.catalog.visibleIds(visibleThrough(group.scope), arrived)) ids.add(id);
      upTo = last.position;
    }
  }

  private end(groupId: number): void {
    this.state.prepared('DELETE FROM weekly_posts WHERE groupId = ?').run(groupId);
  }
}
