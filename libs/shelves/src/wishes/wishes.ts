import { Catalog, fold, gistOf } from '@anaquel/catalog';
import { type Page, WHOLE_CATALOG, type Wish, type WishDetails, type WishesQuery } from '@anaquel/contracts';
import {
  type Caller,
  type OnForgetReader,
  positionOfCursor,
  Refusal,
  StateDatabase,
} from '@anaquel/platform';
import { Readers } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import { Follows } from '../follows/follows';
import { WishEvents } from './wish-events';

const MAX_OPEN = 2000;
const MAX_OPEN_PER_READER = 20;
const VOTERS_NAMED = 20;

const WISHES = 'SELECT *, (SELECT count(*) FROM wish_votes WHERE wishId = id) AS votes FROM wishes';

interface WishRow extends Wish {
  askedAt: number;
  bookId: string | null;
  reason: string | null;
}

function tooMany(): Refusal {
  return new Refusal(
    'conflict',
    'too-many-wishes',
    `A reader can have ${MAX_OPEN_PER_READER} open wishes among their follows, and the library ${MAX_OPEN}.`,
  );
}

/** The books that readers ask for. A reader takes a wish back by ending its follow. */
@Injectable()
export class Wishes implements OnForgetReader {
  constructor(
    private readonly state: StateDatabase,
    private readonly follows: Follows,
    private readonly readers: Readers,
    private readonly catalog: Catalog,
    private readonly events: WishEvents,
  ) {}

  onForgetReader(readerId: number): void {
    this.state.prepared('DELETE FROM wish_votes WHERE readerId = ?').run(readerId);
  }

  /** Asking twice is one vote. The answer has the caller's own words, not those of whoever asked first. */
  ask(caller: Caller, typed: string): Wish {
    const { readerId } = caller;
    const gist = fold(typed) && gistOf(typed).join(' ');
    if (!gist) throw new Refusal('invalid', 'no-words', 'A wish needs a title or an author.');
    const { id, text, isNew } = this.state.transaction(() => {
      const follow = this.follows.store(caller, { kind: 'search', target: typed });
      if (typeof follow === 'string') throw tooMany();
      const known = this.value("SELECT id FROM wishes WHERE gist = ? AND status = 'open'", gist);
      const id = known ?? this.open(gist, follow.name);
      this.vote(id, readerId, follow.id);
      return { id, text: follow.name, isNew: known === undefined };
    });
    if (isNew) this.events.emit('opened', id, readerId);
    const votes = this.value('SELECT count(*) FROM wish_votes WHERE wishId = ?', id) ?? 0;
    return { id, text, votes, status: 'open' };
  }

  /** For admins. */
  get(id: number): WishDetails | null {
    const row = this.state.prepared<WishRow>(`${WISHES} WHERE id = ?`).get(id);
    return row ? this.details(row) : null;
  }

  /** For admins: open wishes by their votes, then the others, latest first. */
  page({ status, limit, cursor, offset = 0 }: WishesQuery & { offset?: number }): Page<WishDetails> {
    const start = Math.max(positionOfCursor(cursor) ?? offset, 0);
    const rows = this.state
      .prepared<WishRow>(
        `${WISHES} WHERE status = ifnull(?, status) ORDER BY closedAt DESC NULLS FIRST, votes DESC, id LIMIT ? OFFSET ?`,
      )
      .all(status ?? null, limit + 1, start);
    return {
      items: rows.slice(0, limit).map((row) => this.details(row)),
      nextCursor: rows.length > limit ? String(start + limit) : null,
    };
  }

  private open(gist: string, text: string): number {
    if ((this.value("SELECT count(*) FROM wishes WHERE status = 'open'") ?? 0) >= MAX_OPEN) throw tooMany();
    const insert = "INSERT INTO wishes (gist, text, status, askedAt) VALUES (?, ?, 'open', ?)";
    return Number(this.state.prepared(insert).run(gist, text, Date.now()).lastInsertRowid);
  }

  private vote(wishId: number, readerId: number, followId: number): void {
    const run = (sql: string, ...values: unknown[]): unknown => this.state.prepared(sql).run(...values);
    const earlier = this.value(
      'SELECT followId FROM wish_votes WHERE wishId = ? AND readerId = ?',
      wishId,
      readerId,
    );
    if (earlier === followId) return;
    // The follow may still belong to a closed wish, and the reader may have asked in other words.
    run('UPDATE wish_votes SET followId = NULL WHERE followId = ?', followId);
    run(
      `INSERT INTO wish_votes (wishId, readerId, followId) VALUES (?, ?, ?)
       ON CONFLICT DO UPDATE SET followId = excluded.followId`,
      ...[wishId, readerId, followId],
    );
    if (earlier) run('DELETE FROM follows WHERE id = ?', earlier);
    const open =
      "SELECT count(*) FROM wish_votes JOIN wishes ON id = wishId WHERE readerId = ? AND status = 'open'";
    if ((this.value(open, readerId) ?? 0) > MAX_OPEN_PER_READER) throw tooMany();
  }

  private details({ id, text, votes, status, askedAt, bookId, reason }: WishRow): WishDetails {
    const voters = this.state
      .prepared<number>(
        `SELECT readerId FROM wish_votes WHERE wishId = ? ORDER BY rowid LIMIT ${VOTERS_NAMED}`,
      )
      .pluck()
      .all(id);
    const book = bookId ? this.catalog.book(WHOLE_CATALOG, bookId) : null;
    return {
      ...{ id, text, votes, status, reason },
      askedAt: new Date(askedAt).toISOString(),
      askedBy: voters.map((id) => ({ id, name: this.readers.get(id)?.name ?? '' })),
      book: book && { id: book.id, title: book.title },
    };
  }

  private value(sql: string, ...values: unknown[]): number | undefined {
    return this.state
      .prepared<number>(sql)
      .pluck()
      .get(...values);
  }
}
