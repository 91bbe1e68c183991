import { Catalog } from '@anaquel/catalog';
import { MAX_QUERY_LENGTH } from '@anaquel/contracts';
import { Access } from '@anaquel/platform';
import type { BotContext } from '../handling/bot-context';
import { BotCommand, BotHandlers, OnButton } from '../handling/decorators';
import { LIST } from '../readers/buttons';
import { listed } from '../readers/listed';
import { Lists } from './lists';

@BotHandlers()
@Access('reader')
export class ListsUpdate {
  constructor(
    private readonly catalog: Catalog,
    private readonly lists: Lists,
  ) {}

  @BotCommand('search', listed('search', 'any'))
  search(ctx: BotContext): Promise<void> {
    if (ctx.argument) return this.lists.show(ctx, 'search', ctx.argument);
    return ctx.say(ctx.t(ctx.inGroup ? 'help.group' : 'askForWords'));
  }

  @BotCommand('author', listed('author', 'any'))
  author(ctx: BotContext): Promise<void> {
    return this.findByName(ctx, 'author');
  }

  @BotCommand('series', listed('series', 'any'))
  series(ctx: BotContext): Promise<void> {
    return this.findByName(ctx, 'series');
  }

  @BotCommand('new', listed('new', 'any'))
  newest(ctx: BotContext): Promise<void> {
    return this.lists.show(ctx, 'new');
  }

  @BotCommand('favorites', listed('favorites', 'private'))
  favorites(ctx: BotContext): Promise<void> {
    return this.lists.show(ctx, 'favorites');
  }

  @BotCommand('history', listed('history', 'private'))
  history(ctx: BotContext): Promise<void> {
    return this.lists.show(ctx, 'history');
  }

  @OnButton(LIST)
  turn(ctx: BotContext): Promise<void> {
    return this.lists.turn(ctx);
  }

  /** One match opens its books at once. With none, an ordinary search may still find a near spelling. */
  private async findByName(ctx: BotContext, kind: 'author' | 'series'): Promise<void> {
    const q = ctx.argument;
    if (!q) return this.lists.show(ctx, `${kind}Names`);
    const [first, second] =
      q.length > MAX_QUERY_LENGTH
        ? []
        : (await this.catalog.names(ctx.reader.scope, kind, { q, limit: 2 })).items;
    if (!first) return this.lists.show(ctx, 'search', q);
    return second ? this.lists.show(ctx, `${kind}Names`, q) : this.lists.show(ctx, kind, first.id);
  }
}
