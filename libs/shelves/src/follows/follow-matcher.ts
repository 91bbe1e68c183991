import { setImmediate } from 'node:timers/promises';
import { Arrivals, BookEdits } from '@anaquel/ingest';
import { Injectable } from '@nestjs/common';
import { WishAnswers } from '../wishes/wish-answers';
import { FollowNews } from './follow-news';
import { FollowRenames } from './follow-renames';
import type { Novelty } from './search-matches';

const BOOKS_PER_STEP = 200;

/** Compares the books that scans have added or edited with readers' follows and wishes. */
@Injectable()
export class FollowMatcher {
  constructor(
    private readonly arrivals: Arrivals,
    private readonly edits: BookEdits,
    private readonly news: FollowNews,
    private readonly renames: FollowRenames,
    private readonly wishes: WishAnswers,
  ) {}

  /** False when there was nothing left to compare. */
  async step(): Promise<boolean> {
    const { edits, done } = this.edits.next(BOOKS_PER_STEP);
    if (edits.length > 0) {
      await this.compare(edits, () => {
        this.renames.note(edits);
        done();
      });
      return true;
    }
    // Before the arrivals, which may have the new names.
    this.renames.settle();
    const arrivals = this.arrivals.after(this.news.lastArrival(), BOOKS_PER_STEP);
    const last = arrivals.at(-1);
    if (last) await this.compare(arrivals, () => this.news.passArrivals(last.position));
    return last !== undefined;
  }

  private async compare(novelties: Novelty[], markSeen: () => void): Promise<void> {
    await this.wishes.meetNamed(novelties);
    await this.news.record(novelties, markSeen);
    await setImmediate();
  }
}
