import { StateDatabase } from '@anaquel/platform';
import { ReaderEvents } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import { LessThanOrEqual, type Repository } from 'typeorm';
import { FOLLOW } from '../follows/buttons';
import type { BotContext } from '../handling/bot-context';
import { LIST } from '../readers/buttons';
import { LAST_PAGE, LIST_CODES } from './list-view';
import { LongQuery } from './long-query.entity';

const KEPT_QUERIES = 20_000;
const STORED = '#';

/** Fits a list's subject, an id or a reader's words, into a button. Only what is too long for one is stored. */
@Injectable()
export class ListSubjects {
  private readonly queries: Repository<LongQuery>;

  constructor(state: StateDatabase, events: ReaderEvents) {
    this.queries = state.repository(LongQuery);
    events.on('forgotten', (readerId) =>
      state.prepared('DELETE FROM long_queries WHERE readerId = ?').run(readerId),
    );
  }

  async pack(ctx: BotContext, subject: string): Promise<string> {
    const fits = LIST.fits(LIST_CODES.search, LAST_PAGE, subject) && FOLLOW.fits('search', subject);
    if (fits && !subject.startsWith(STORED)) return subject;
    const { identifiers } = await this.queries.insert({
      readerId: ctx.reader.readerId,
      chatId: ctx.address.chatId,
      text: subject,
    });
    const { id } = identifiers[0] as Pick<LongQuery, 'id'>;
    if (id > KEPT_QUERIES) await this.queries.delete({ id: LessThanOrEqual(id - KEPT_QUERIES) });
    return STORED + id;
  }

  /** Null once it has been erased, or if it belongs to another chat. */
  async unpack(ctx: BotContext, packed: string): Promise<string | null> {
    if (!packed.startsWith(STORED)) return packed;
    return (
      (await this.queries.findOneBy({ id: Number(packed.slice(1)) || 0, chatId: ctx.address.chatId }))
        ?.text ?? null
    );
  }
}
