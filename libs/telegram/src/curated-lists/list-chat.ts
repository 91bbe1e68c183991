import { isListRefusal, LIST_REFUSALS } from '@anaquel/contracts';
import type { Translator } from '@anaquel/i18n';
import { Refusal } from '@anaquel/platform';
import { type ListViewer, ListViewers } from '@anaquel/shelves';
import { Injectable } from '@nestjs/common';
import type { BotContext } from '../handling/bot-context';

export type Words = Translator<'curated'>;

/** What every handler of curated lists starts from, and how it tells of a refusal. */
@Injectable()
export class ListChat {
  constructor(private readonly viewers: ListViewers) {}

  viewerOf(ctx: BotContext): Promise<ListViewer> {
    return this.viewers.of(ctx.reader, ctx.inGroup ? ctx.address.chatId : null);
  }

  async answer(ctx: BotContext, work: (viewer: ListViewer, t: Words) => Promise<void>): Promise<void> {
    // A public library answers in any group, but keeps things only for those that it allows.
    if (ctx.inGroup && !ctx.group?.allowed) return ctx.tell(ctx.t('refusal.groupNotAllowed'));
    const t = await ctx.translator('curated');
    try {
      await work(await this.viewerOf(ctx), t);
    } catch (error) {
      const code = error instanceof Refusal ? String(error.code) : '';
      if (code === 'book-not-found') return ctx.tell(ctx.t('card.gone'));
      if (!isListRefusal(code)) throw error;
      await ctx.tell(t(`refused.${code}`, { limit: LIST_REFUSALS[code] }));
    }
  }
}
