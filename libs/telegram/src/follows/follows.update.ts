import { followRequestSchema } from '@anaquel/contracts';
import { Access } from '@anaquel/platform';
import { Follows } from '@anaquel/shelves';
import { Action, Command, Ctx, Update } from 'nestjs-telegraf';
import { LABEL_LENGTH } from '../cards/book-text';
import type { BotContext } from '../handling/bot-context';
import { InMenu, OnlyIn } from '../handling/decorators';
import { ListSubjects } from '../lists/list-subjects';
import { cut } from '../messages/text';
import type { View } from '../messages/view';
import { FOLLOW, FOLLOWING, UNFOLLOW } from './buttons';

const PAGE_SIZE = 10;
const ICONS = { author: '👤', series: '📚', search: '🔎' };
const REFUSALS = { 'not-found': 'notFound', 'no-chat': 'notFound', 'too-many-follows': 'tooMany' } as const;

@Update()
@Access('reader')
@OnlyIn('private')
export class FollowsUpdate {
  constructor(
    private readonly follows: Follows,
    private readonly subjects: ListSubjects,
  ) {}

  @Action(FOLLOW.trigger)
  async follow(@Ctx() ctx: BotContext): Promise<void> {
    const [kind, packed = ''] = ctx.fields;
    const request = followRequestSchema.safeParse({ kind, target: await this.subjects.unpack(ctx, packed) });
    if (!request.success) return ctx.tell(ctx.t('expiredButton'));
    const t = await ctx.translator('devices');
    const follow = await this.follows.add(ctx.reader, request.data);
    await ctx.tell(
      typeof follow === 'string'
        ? t(`follows.${REFUSALS[follow]}`)
        : t('follows.followed', { name: cut(follow.name, LABEL_LENGTH) }),
    );
  }

  @Command('following')
  @InMenu('devices', (t) => t('follows.command'))
  async list(@Ctx() ctx: BotContext): Promise<void> {
    await ctx.say(await this.view(ctx, 1));
  }

  @Action(FOLLOWING.trigger)
  async turn(@Ctx() ctx: BotContext): Promise<void> {
    const page = Number(ctx.fields[0]);
    await (page > 0 ? ctx.edit(await this.view(ctx, page)) : this.list(ctx));
  }

  @Action(UNFOLLOW.trigger)
  async unfollow(@Ctx() ctx: BotContext): Promise<void> {
    const [id, page] = ctx.fields.map(Number);
    await this.follows.remove(ctx.reader.readerId, id || 0);
    await ctx.edit(await this.view(ctx, page ?? 1));
  }

  private async view(ctx: BotContext, asked: number): Promise<View> {
    const t = await ctx.translator('devices');
    const page = Number.isInteger(asked) && asked > 0 && asked < 1000 ? asked : 1;
    const window = { limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE };
    const { items, nextCursor } = await this.follows.page(ctx.reader.readerId, window);
    if (items.length === 0) return page > 1 ? this.view(ctx, 1) : { text: t('follows.none') };
    const paging = [
      page > 1 && FOLLOWING.with(`‹ ${ctx.t('list.previous')}`, page - 1),
      nextCursor !== null && FOLLOWING.with(`${ctx.t('list.next')} ›`, page + 1),
    ].filter((button) => button !== false);
    const rows = items.map(({ id, kind, name }) => [
      UNFOLLOW.with(`✕ ${ICONS[kind]} ${cut(name, LABEL_LENGTH)}`, id, page),
    ]);
    return { text: t('follows.title'), buttons: [...rows, paging] };
  }
}
