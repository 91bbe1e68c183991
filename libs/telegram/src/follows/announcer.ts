import { setImmediate } from 'node:timers/promises';
import { translator } from '@anaquel/i18n';
import { Arrivals, IngestEvents, Scans } from '@anaquel/ingest';
import { BotIdentity, Settings, Shutdown } from '@anaquel/platform';
import { AccessPolicy } from '@anaquel/readers';
import { FollowNews } from '@anaquel/shelves';
import { Injectable, Logger, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { classifyFailure, PacedTelegram } from '../bot-api';
import { asMessage } from '../messages/view';
import { newsView } from './news-view';

const ARRIVALS_PER_STEP = 200;
/** An import that never pauses is still announced, after this many quiet periods. */
const LONGEST_WAIT_FACTOR = 60;
const RETRY_SECONDS = 30;
/** Failures that say nothing about this reader's chat, so the news is kept for another try. */
const PASSING = ['flood', 'unreachable', 'unauthorized'];

/** Tells readers of new books that they follow: one message each, once the library has been quiet for a while. */
@Injectable()
export class Announcer implements OnModuleInit, OnModuleDestroy {
  private readonly logger = new Logger('Follows');
  private work = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private waitingSince: number | undefined;
  private isStopping = false;

  constructor(
    private readonly arrivals: Arrivals,
    private readonly events: IngestEvents,
    private readonly scans: Scans,
    private readonly news: FollowNews,
    private readonly policy: AccessPolicy,
    private readonly telegram: PacedTelegram,
    private readonly identity: BotIdentity,
    private readonly settings: Settings,
    private readonly shutdown: Shutdown,
  ) {}

  onModuleInit(): void {
    const catchUp = (): void => this.inTurn(() => this.matchArrivals());
    this.events.on('arrived', catchUp);
    void this.identity.connected.then(catchUp);
  }

  /** Lets a message that is on its way be recorded, so that the next start does not repeat it. */
  async onModuleDestroy(): Promise<void> {
    this.isStopping = true;
    clearTimeout(this.timer);
    await this.shutdown.waitFor(this.work);
  }

  private inTurn(step: () => Promise<void>): void {
    this.work = this.work.then(step).catch((error: unknown) => this.logger.error(error));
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
    this.timer = setTimeout(() => this.inTurn(() => this.announce()), Math.max(0, milliseconds));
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

  /** False when Telegram cannot take the message now. */
  private async tell(readerId: number): Promise<boolean> {
    const caller = this.policy.callerFor(readerId);
    const news = this.news.for(readerId, caller);
    if (caller?.chatId && news.books.length > 0) {
      const view = newsView(news, await translator(caller.locale, 'devices'));
      try {
        await this.telegram.callApi('sendMessage', { chat_id: caller.chatId, ...asMessage(view) });
      } catch (error) {
        const { kind, detail } = classifyFailure(error);
        this.logger.warn(`Could not tell reader ${readerId} of new books: ${detail}`);
        if (PASSING.includes(kind)) return false;
      }
    } else await setImmediate();
    news.clear();
    return true;
  }
}
