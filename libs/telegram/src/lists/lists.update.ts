import { Catalog, type NameKind } from '@anaquel/catalog';
import { MAX_QUERY_LENGTH } from '@anaquel/contracts';
import { Access } from '@anaquel/platform';
import { Action, Command, Ctx, Update } from 'nestjs-telegraf';
import type { BotContext } from '../handling/bot-context';
import { InMenu, OnlyIn } from '../handling/decorators';
import { Welcome } from '../menus/welcome';
import { LIST, NARROW_LIST } from '../readers/buttons';
import { Lists } from './lists';

@Update()
@Access('reader')
export class ListsUpdate {
  constructor(
    private readonly catalog: Catalog,
    private readonly lists: Lists,
    private readonly welcome: Welcome,
  ) {}

  @Command('search')
  @InMenu('bot', (t) => t('commands.search'))
  search(@Ctx() ctx: BotContext): Promise<void> {
    return ctx.argument ? this.lists.show(ctx, 'search', ctx.argument) : this.welcome.prompt(ctx);
  }

  @Command('author')
  @InMenu('bot', (t) => t('commands.author'))
  author(@Ctx() ctx: BotContext): Promise<void> {
    return this.findByName(ctx, 'author');
  }

  @Command('series')
  @InMenu('bot', (t) => t('commands.series'))
  series(@Ctx() ctx: BotContext): Promise<void> {
    return this.findByName(ctx, 'series');
  }

  @Command('subjects')
  @InMenu('bot', (t) => t('commands.subjects'))
  subjects(@Ctx() ctx: BotContext): Promise<void> {
    return this.findByName(ctx, 'tag');
  }

  @Command('new')
  @InMenu('bot', (t) => t('commands.new'))
  newest(@Ctx() ctx: BotContext): Promise<void> {
    return this.lists.show(ctx, 'new');
  }

  @Command('favorites')
  @InMenu('bot', (t) => t('commands.favorites'))
  @OnlyIn('private')
  favorites(@Ctx() ctx: BotContext): Promise<void> {
    return this.lists.show(ctx, 'favorites');
  }

  @Command('history')
  @InMenu('bot', (t) => t('commands.history'))
  @OnlyIn('private')
  history(@Ctx() ctx: BotContext): Promise<void> {
    return this.lists.show(ctx, 'history');
  }

  @Action(LIST.trigger)
  turn(@Ctx() ctx: BotContext): Promise<void> {
    return this.lists.turn(ctx);
  }

  @Action(NARROW_LIST.trigger)
  narrow(@Ctx() ctx: BotContext): Promise<void> {
    return this.lists.offerNarrowing(ctx);
  }

  /** One match opens its books at once. With none, an ordinary search may still find a near spelling. */
  private async findByName(ctx: BotContext, kind: NameKind): Promise<void> {
    const q = ctx.argument;
    if (!q) return this.lists.show(ctx, `${kind}Names`);
    const [first, second] =
      q.length > MAX_QUERY_LENGTH
        ? []
        : (
            await this.catalog.names(ctx.reader.scope, kind, {
              q,
              limit: 2,
              tree: kind === 'tag' || undefined,
            })
          ).items;
    if (!first) return this.lists.show(ctx, 'search', q);
    return second ? this.lists.show(ctx, `${kind}Names`, q) : this.lists.show(ctx, kind, first.id);
  }
}
