import { followRequestSchema } from '@anaquel/contracts';
import { Access, readPage } from '@anaquel/platform';
import { Follows } from '@anaquel/shelves';
import { Action, Command, Ctx, Update } from 'nestjs-telegraf';
import { ICONS, LABEL_LENGTH } from '../cards/book-text';
import type { BotContext } from '../handling/bot-context';
import { InMenu, OnlyIn } from '../handling/decorators';
import { ListSubjects } from '../lists/list-subjects';
import { pagerButtons } from '../messages/pager';
import { cut } from '../messages/text';
import type { View } from '../messages/view';
import { FOLLOW, FOLLOWING, UNFOLLOW } from './buttons';

const PAGE_SIZE = 10;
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
    const follow = this.follows.add(ctx.reader, request.data);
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
    await ctx.edit(await this.view(ctx, page));
  }

  private async view(ctx: BotContext, asked?: number): Promise<View> {
    const t = await ctx.translator('devices');
    const page = await readPage(asked, PAGE_SIZE, (window) => this.follows.page(ctx.reader.readerId, window));
    if (page.items.length === 0) return { text: t('follows.none') };
    const rows = page.items.map(({ id, kind, name, isWish }) => [
      UNFOLLOW.with(`✕ ${isWish ? '🔔' : ICONS[kind]} ${cut(name, LABEL_LENGTH)}`, id, page.number),
    ]);
    const pager = pagerButtons(ctx, page, (label, number) => FOLLOWING.with(label, number));
    return { text: t('follows.title'), buttons: [...rows, pager] };
  }
}
