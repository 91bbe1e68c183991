import { type OnForgetReader, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { LessThanOrEqual, type Repository } from 'typeorm';
import type { BotContext } from '../handling/bot-context';
import { NARROW_LIST } from '../readers/buttons';
import { LongQuery } from './long-query.entity';

const KEPT_QUERIES = 20_000;
const STORED = '#';
/** Left free beside a subject. */
const ROOM_FOR_NARROWING = 'b,all,epub';

/** Fits a list's subject, an id or a reader's words, into a button. Only what is too long for one is stored. */
@Injectable()
export class ListSubjects implements OnForgetReader {
  private readonly queries: Repository<LongQuery>;

  constructor(private readonly state: StateDatabase) {
    this.queries = state.repository(LongQuery);
  }

  onForgetReader(readerId: number): void {
    this.state.prepared('DELETE FROM long_queries WHERE readerId = ?').run(readerId);
  }

  /** Whether every button of a list has room for these last fields. */
  fit(...fields: string[]): boolean {
    return NARROW_LIST.fits('q', 999, ...fields);
  }

  async pack(ctx: BotContext, subject: string): Promise<string> {
    if (this.fit(subject, ROOM_FOR_NARROWING) && !subject.startsWith(STORED)) return subject;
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
