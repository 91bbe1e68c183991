import { Catalog, fold } from '@anaquel/catalog';
import { type Follow, type FollowRequest, MAX_FOLLOWS, type Page } from '@anaquel/contracts';
import { type Caller, type OnForgetReader, positionOfCursor, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { LessThan, type Repository } from 'typeorm';
import { FollowRow } from './follow.entity';

export type FollowRefusal = 'no-chat' | 'not-found' | 'too-many-follows';

/** The authors, series and searches whose new books a reader wants to hear of. */
@Injectable()
export class Follows implements OnForgetReader {
  constructor(
    private readonly state: StateDatabase,
    private readonly catalog: Catalog,
  ) {}

  onForgetReader(readerId: number): void {
    this.state.prepared('DELETE FROM follows WHERE readerId = ?').run(readerId);
  }

  private get rows(): Repository<FollowRow> {
    return this.state.repository(FollowRow);
  }

  /** Following something twice gives the same follow. */
  add(caller: Caller, request: FollowRequest): Follow | FollowRefusal {
    return caller.chatId === null ? 'no-chat' : this.store(caller, request);
  }

  /** Like `add`, even for a caller who cannot be told. */
  store(caller: Caller, request: FollowRequest): Follow | Exclude<FollowRefusal, 'no-chat'> {
    const subject = this.subjectOf(caller, request);
    if (!subject) return 'not-found';

    const row = this.state
      .prepared<FollowRow>(
        `INSERT INTO follows (readerId, kind, target, name) SELECT :readerId, :kind, :target, :name
         WHERE (SELECT count(*) FROM follows WHERE readerId = :readerId AND (kind, target) != (:kind, :target)) < ${MAX_FOLLOWS}
         ON CONFLICT DO UPDATE SET name = :name RETURNING *`,
      )
      .get({ readerId: caller.readerId, kind: request.kind, target: subject.id, name: subject.name });
    return row ? this.present(row) : 'too-many-follows';
  }

  async find(caller: Caller, request: FollowRequest): Promise<Follow | null> {
    const target = this.subjectOf(caller, request)?.id;
    const row =
      target && (await this.rows.findOneBy({ readerId: caller.readerId, kind: request.kind, target }));
    return row ? this.present(row) : null;
  }

  async remove(readerId: number, id: number): Promise<void> {
    await this.rows.delete({ readerId, id });
  }

  /** Latest first. */
  async page(
    readerId: number,
    query: { limit: number; cursor?: string; offset?: number },
  ): Promise<Page<Follow>> {
    const rows = await this.rows.find({
      where: { readerId, id: LessThan(positionOfCursor(query.cursor) ?? Number.MAX_SAFE_INTEGER) },
      order: { id: 'DESC' },
      skip: query.offset,
      take: query.limit + 1,
    });
    const items = rows.slice(0, query.limit).map((row) => this.present(row));
    return { items, nextCursor: rows.length > query.limit ? String(items.at(-1)?.id) : null };
  }

  private present({ id, kind, target, name }: FollowRow): Follow {
    const isWish = this.state.prepared('SELECT 1 FROM wish_votes WHERE followId = ?').get(id) !== undefined;
    return { id, kind, target, name, ...(isWish && { isWish }) };
  }

  private subjectOf(caller: Caller, { kind, target }: FollowRequest): { id: string; name: string } | null {
    if (kind !== 'search') return this.catalog.name(caller.scope, kind, target);
    const words = target.trim().replace(/\s+/g, ' ');
    return fold(words) ? { id: words.toLowerCase(), name: words } : null;
  }
}
