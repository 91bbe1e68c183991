import { setImmediate } from 'node:timers/promises';
import { Arrivals, IngestEvents, Scans } from '@anaquel/ingest';
import { BotIdentity, Settings, Shutdown } from '@anaquel/platform';
import { AccessPolicy } from '@anaquel/readers';
import { Injectable, Logger, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import PQueue from 'p-queue';
import { FollowNews } from './follow-news';
import { NewsSender } from './news-sender';

const ARRIVALS_PER_STEP = 200;
/** An import that never pauses is still announced, after this many quiet periods. */
const LONGEST_WAIT_FACTOR = 60;
const RETRY_SECONDS = 30;

/** Tells readers of new books that they follow: one message each, once the library has been quiet for a while. */
@Injectable()
export class Announcer implements OnModuleInit, OnModuleDestroy {
  private readonly logger = new Logger('Follows');
  private readonly steps = new PQueue({ concurrency: 1 });
  private timer: NodeJS.Timeout | undefined;
  private waitingSince: number | undefined;
  private isStopping = false;

  constructor(
    private readonly arrivals: Arrivals,
    private readonly events: IngestEvents,
    private readonly scans: Scans,
    private readonly news: FollowNews,
    private readonly policy: AccessPolicy,
    private readonly sender: NewsSender,
    private readonly identity: BotIdentity,
    private readonly settings: Settings,
    private readonly shutdown: Shutdown,
  ) {}

  onModuleInit(): void {
    const catchUp = (): void => this.enqueue(() => this.matchArrivals());
    this.events.on('arrived', catchUp);
    void this.identity.connected.then(catchUp);
  }

  /** Lets a message that is on its way be recorded, so that the next start does not repeat it. */
  async onModuleDestroy(): Promise<void> {
    this.isStopping = true;
    clearTimeout(this.timer);
    await this.shutdown.waitFor(this.steps.onIdle());
  }

  private enqueue(step: () => Promise<void>): void {
    this.steps.add(step).catch((error: unknown) => this.logger.error(error));
  }

  private async matchArrivals(): Promise<void> {
    while (!this.isStopping) {
      const batch = this.arrivals.after(this.news.lastArrival(), ARRIVALS_PER_STEP);
      const last = batch.at(-1);
      if (!last) break;
      await this.news.record(
        batch.map(({ bookId }) => bookId),
        last.position,
      );
      await setImmediate();
    }
    if (this.identity.id === null || this.news.readersWaiting().length === 0) return;
    const quiet = this.settings.FOLLOW_QUIET_SECONDS * 1000;
    this.waitingSince ??= performance.now();
    this.announceIn(Math.min(quiet, this.waitingSince + quiet * LONGEST_WAIT_FACTOR - performance.now()));
  }

  private announceIn(milliseconds: number): void {
    clearTimeout(this.timer);
    if (this.isStopping) return;
    this.timer = setTimeout(() => this.enqueue(() => this.announce()), Math.max(0, milliseconds));
  }

  private async announce(): Promise<void> {
    // The rest of an import may be on its way; and while a catalogue is rebuilt, the news' books are not in it.
    if (this.scans.scanning) return this.announceIn(1000);
    this.waitingSince = undefined;
    for (const readerId of this.news.readersWaiting()) {
      if (this.isStopping) return;
      if (!(await this.tell(readerId))) return this.announceIn(RETRY_SECONDS * 1000);
    }
  }

  /** False when the message must wait. */
  private async tell(readerId: number): Promise<boolean> {
    const caller = this.policy.callerFor(readerId);
    const news = this.news.for(readerId, caller);
    if (caller?.chatId && news.books.length > 0) {
      if ((await this.sender.send({ ...caller, chatId: caller.chatId }, news)) === 'later') return false;
    } else await setImmediate();
    news.clear();
    return true;
  }
}
