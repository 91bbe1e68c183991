import { Catalog } from '@anaquel/catalog';
import type { Wish } from '@anaquel/contracts';
import { StateDatabase } from '@anaquel/platform';
import { AccessPolicy } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import { FollowNews } from '../follows/follow-news';
import type { DeclinedWish } from '../follows/news-sender';
import { type Novelty, searchMatches } from '../follows/search-matches';
import { WishEvents } from './wish-events';

const CLOSED_KEPT = 1000;

const UNTOLD_DECLINES = `FROM wishes JOIN wish_votes ON wishId = wishes.id JOIN follows ON follows.id = followId
  WHERE status = 'declined'`;

/** `out-of-scope`: nobody who asked may see the book, so the wish stays open. */
export type WishOutcome = 'done' | 'closed' | 'out-of-scope';

/** Meets and declines wishes, and keeps who is still to be told. */
@Injectable()
export class WishAnswers {
  constructor(
    private readonly state: StateDatabase,
    private readonly catalog: Catalog,
    private readonly policy: AccessPolicy,
    private readonly news: FollowNews,
    private readonly events: WishEvents,
  ) {}

  meet(wishId: number, bookId: string): WishOutcome {
    const outcome = this.isOpen(wishId) ? this.meetWith(wishId, [bookId]) : 'closed';
    if (outcome === 'done') this.events.emit('answered');
    return outcome;
  }

  decline(wishId: number, reason?: string): WishOutcome {
    if (!this.isOpen(wishId)) return 'closed';
    this.close(wishId, 'declined', null, reason || null);
    this.events.emit('answered');
    return 'done';
  }

  /** Meets the wishes that name one of these books. A looser match is only news to whoever follows it. */
  async meetNamed(novelties: Novelty[]): Promise<void> {
    const waiting = this.state
      .prepared<{ wishId: number; text: string }>(
        `SELECT DISTINCT wishId, name AS text FROM wish_votes JOIN follows ON follows.id = followId
         JOIN wishes ON wishes.id = wishId WHERE NOT isAnswered AND status != 'declined'`,
      )
      .all();
    for await (const [{ wishId }, found] of searchMatches(this.catalog, waiting, novelties, {
      onlyNamed: true,
    }))
      this.meetWith(wishId, found);
  }

  readersDeclined(): number[] {
    return this.state.prepared<number>(`SELECT DISTINCT follows.readerId ${UNTOLD_DECLINES}`).pluck().all();
  }

  declinedFor(readerId: number): (DeclinedWish & { followId: number })[] {
    return this.state
      .prepared<DeclinedWish & { followId: number }>(
        `SELECT followId, name AS text, reason ${UNTOLD_DECLINES} AND wish_votes.readerId = ?`,
      )
      .all(readerId);
  }

  /** The follows whose news is the book that was asked for. */
  answeredAmong(followIds: number[]): number[] {
    const answered = this.state.prepared('SELECT 1 FROM wish_votes WHERE followId = ? AND isAnswered');
    return followIds.filter((id) => answered.get(id));
  }

  /** Ends these follows, unless their readers have asked again meanwhile. The votes stay. */
  markTold(followIds: number[]): void {
    const release = this.state.prepared(
      `UPDATE wish_votes SET followId = NULL
       WHERE followId = ? AND (SELECT status FROM wishes WHERE id = wishId) != 'open'`,
    );
    const end = this.state.prepared('DELETE FROM follows WHERE id = ?');
    for (const id of followIds) this.state.transaction(() => release.run(id).changes > 0 && end.run(id));
  }

  /** Whoever may see none of the books goes on waiting for one that they may. */
  private meetWith(wishId: number, bookIds: string[]): WishOutcome {
    const answers = this.state
      .prepared<{ readerId: number; followId: number }>(
        `SELECT readerId, followId FROM wish_votes JOIN wishes ON id = wishId
         WHERE wishId = ? AND followId NOTNULL AND NOT isAnswered AND status != 'declined'`,
      )
      .all(wishId)
      .flatMap((vote) => {
        const scope = this.policy.callerFor(vote.readerId)?.scope;
        return scope ? this.catalog.byIds(scope, bookIds).map(({ id }) => ({ ...vote, bookId: id })) : [];
      });
    const [first] = answers;
    if (!first) return 'out-of-scope';
    this.state.transaction(() => {
      for (const { readerId, followId, bookId } of answers) {
        this.news.add(readerId, followId, bookId);
        this.state.prepared('UPDATE wish_votes SET isAnswered = 1 WHERE followId = ?').run(followId);
      }
      this.close(wishId, 'met', first.bookId, null);
    });
    return 'done';
  }

  private isOpen(wishId: number): boolean {
    return (
      this.state.prepared("SELECT 1 FROM wishes WHERE id = ? AND status = 'open'").get(wishId) !== undefined
    );
  }

  private close(wishId: number, status: Wish['status'], bookId: string | null, reason: string | null): void {
    this.state
      .prepared(
        "UPDATE wishes SET status = ?, closedAt = ?, bookId = ?, reason = ? WHERE id = ? AND status = 'open'",
      )
      .run(status, Date.now(), bookId, reason, wishId);
    this.state
      .prepared(
        `DELETE FROM wishes WHERE id IN (
           SELECT id FROM wishes WHERE status != 'open' ORDER BY closedAt DESC LIMIT -1 OFFSET ${CLOSED_KEPT})`,
      )
      .run();
  }
}
