import { Access } from '@anaquel/platform';
import { WeeklyPosts } from '@anaquel/shelves';
import { Action, Command, Ctx, Update } from 'nestjs-telegraf';
import { SET_WEEKLY } from '../curated-lists/buttons';
import { ListChat, type Words } from '../curated-lists/list-chat';
import type { BotContext } from '../handling/bot-context';
import { InMenu, OnlyIn } from '../handling/decorators';
import type { View } from '../messages/view';

@Update()
@Access('reader')
@OnlyIn('group')
export class WeeklyUpdate {
  constructor(
    private readonly chat: ListChat,
    private readonly posts: WeeklyPosts,
  ) {}

  @Command('weekly')
  @InMenu('curated', (t) => t('chat.commands.weekly'))
  show(@Ctx() ctx: BotContext): Promise<void> {
    return this.chat.answer(ctx, (_, t) => ctx.say(this.view(ctx, t)));
  }

  @Action(SET_WEEKLY.trigger)
  set(@Ctx() ctx: BotContext): Promise<void> {
    return this.chat.answer(ctx, (viewer, t) => {
      if (ctx.fields[0] === '1') this.posts.turnOn(viewer, ctx.address.threadId);
      else this.posts.turnOff(viewer);
      return ctx.edit(this.view(ctx, t));
    });
  }

  private view({ address, locale }: BotContext, t: Words): View {
    const date = this.posts.nextFor(address.chatId)?.toLocaleDateString(locale, { dateStyle: 'full' });
    return date
      ? { text: t('weekly.isOn', { date }), buttons: [[SET_WEEKLY.with(t('weekly.turnOff'), 0)]] }
      : { text: t('weekly.isOff'), buttons: [[SET_WEEKLY.with(t('weekly.turnOn'), 1)]] };
  }
}
