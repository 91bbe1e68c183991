import { setImmediate } from 'node:timers/promises';
import { IngestEvents, Scans } from '@anaquel/ingest';
import { BotIdentity, Settings, Shutdown } from '@anaquel/platform';
import { AccessPolicy } from '@anaquel/readers';
import { Injectable, Logger, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import PQueue from 'p-queue';
import { WishAnswers } from '../wishes/wish-answers';
import { WishEvents } from '../wishes/wish-events';
import { FollowMatcher } from './follow-matcher';
import { FollowNews } from './follow-news';
import { NewsSender } from './news-sender';

/** An import that never pauses is still announced, after this many quiet periods. */
const LONGEST_WAIT_FACTOR = 60;
const RETRY_SECONDS = 30;

/** Tells readers of new books, in one message once the library has been quiet for a while, and of admins' answers to wishes. */
@Injectable()
export class Announcer implements OnModuleInit, OnModuleDestroy {
  private readonly logger = new Logger('Follows');
  private readonly steps = new PQueue({ concurrency: 1 });
  private timer: NodeJS.Timeout | undefined;
  private waitingSince: number | undefined;
  private isStopping = false;

  constructor(
    private readonly matcher: FollowMatcher,
    private readonly wishes: WishAnswers,
    private readonly wishEvents: WishEvents,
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
    const catchUp = (): void => this.enqueue(() => this.match());
    this.events.on('arrived', catchUp);
    this.events.on('scanned', ({ added, changed }) => added + changed > 0 && catchUp());
    this.wishEvents.on('answered', () => this.identity.id !== null && this.announceIn(0));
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

  private async match(): Promise<void> {
    while (!this.isStopping && (await this.matcher.step()));
    if (this.identity.id === null || this.readersWaiting().length === 0) return;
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
    for (const readerId of this.readersWaiting()) {
      if (this.isStopping) return;
      try {
        if (!(await this.tell(readerId))) return this.announceIn(RETRY_SECONDS * 1000);
      } catch (error) {
        // Their news is kept for the next round, and holds up nobody else's.
        this.logger.error(`Could not tell reader ${readerId} of new books`, error);
      }
    }
  }

  private readersWaiting(): number[] {
    return [...new Set([...this.news.readersWaiting(), ...this.wishes.readersDeclined()])].sort(
      (a, b) => a - b,
    );
  }

  /** False when a message must wait. */
  private async tell(readerId: number): Promise<boolean> {
    const caller = await this.policy.recipient(readerId);
    const reader = caller?.chatId ? { ...caller, chatId: caller.chatId } : null;
    for (const wish of this.wishes.declinedFor(readerId)) {
      if (reader && (await this.sender.sendDecline(reader, wish)) === 'later') return false;
      this.wishes.markTold([wish.followId]);
    }
    const news = this.news.for(readerId, caller);
    const answered = this.wishes.answeredAmong(news.follows.map(({ id }) => id));
    if (reader && news.books.length > 0) {
      if ((await this.sender.send(reader, news)) === 'later') return false;
    } else await setImmediate();
    // This drops the wishes' news too, so a crash in between repeats nothing of them.
    this.wishes.markTold(answered);
    news.clear();
    return true;
  }
}
