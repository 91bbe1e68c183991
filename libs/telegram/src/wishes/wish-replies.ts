import type { Book } from '@anaquel/catalog';
import { WishAnswers, Wishes } from '@anaquel/shelves';
import { Injectable } from '@nestjs/common';
import type { BotContext } from '../handling/bot-context';
import { ASK_REASON, DECLINE_WISH } from './buttons';
import { repliedWish } from './wish-views';

/** Meets a wish with the file that an admin sends in reply to it. */
@Injectable()
export class WishReplies {
  constructor(
    private readonly wishes: Wishes,
    private readonly answers: WishAnswers,
  ) {}

  /** For any file that has become a book, or is one already. `ctx` is the file's own. */
  async meet(ctx: BotContext, book: Pick<Book, 'id'>): Promise<void> {
    const replied = repliedWish(ctx, ASK_REASON) ?? repliedWish(ctx, DECLINE_WISH);
    if (!replied || ctx.caller?.role !== 'admin') return;
    const id = Number(replied[1]);
    const outcome = this.answers.meet(id, book.id);
    const [wish, t] = [this.wishes.get(id), await ctx.translator('wishes')];
    // The book's arrival may have met it a moment ago.
    if (wish?.book?.id === book.id) return ctx.say(t('admin.metWith', { text: wish.text }));
    await ctx.say(t(outcome === 'out-of-scope' ? 'admin.outOfScope' : 'admin.closed'));
  }
}
