import { listSharingSchema, MAX_LIST_NAME_LENGTH, newListSchema } from '@anaquel/contracts';
import { Access } from '@anaquel/platform';
import { CuratedLists } from '@anaquel/shelves';
import { Action, Command, Ctx, Hears, Update } from 'nestjs-telegraf';
import type { BotContext } from '../handling/bot-context';
import { InMenu, OnlyIn } from '../handling/decorators';
import { Lists } from '../lists/lists';
import { CANCEL } from '../readers/buttons';
import { DELETE_LIST, LIST_LINK, SHARE_LIST } from './buttons';
import { ListChat } from './list-chat';

@Update()
@Access('reader')
export class CuratedListsUpdate {
  constructor(
    private readonly chat: ListChat,
    private readonly lists: CuratedLists,
    private readonly pages: Lists,
  ) {}

  @Command('lists')
  @InMenu('curated', (t) => t('chat.commands.lists'))
  all(@Ctx() ctx: BotContext): Promise<void> {
    return this.pages.show(ctx, 'curatedNames');
  }

  @Hears(LIST_LINK.trigger)
  openFromLink(@Ctx() ctx: BotContext): Promise<void> {
    return this.pages.show(ctx, 'curated', ctx.fields[0]);
  }

  @Command('newlist')
  @InMenu('curated', (t) => t('chat.commands.newlist'))
  create(@Ctx() ctx: BotContext): Promise<void> {
    return this.chat.answer(ctx, async (viewer, t) => {
      if (!ctx.argument) return ctx.say(t('chat.howToStart'));
      const list = newListSchema.safeParse({ name: ctx.argument });
      if (!list.success) return ctx.say(t('refused.too-long', { limit: MAX_LIST_NAME_LENGTH }));
      await ctx.say(t('chat.started', { name: (await this.lists.create(viewer, list.data)).name }));
    });
  }

  @Action(SHARE_LIST.trigger)
  @OnlyIn('private')
  share(@Ctx() ctx: BotContext): Promise<void> {
    const [id = '', sharing] = ctx.fields;
    return this.chat.answer(ctx, async (viewer) => {
      await this.lists.change(viewer, id, { sharing: listSharingSchema.safeParse(sharing).data });
      await this.pages.redraw(ctx, 'curated', id);
    });
  }

  @Action(DELETE_LIST.trigger)
  delete(@Ctx() ctx: BotContext): Promise<void> {
    const [id = '', isConfirmed] = ctx.fields;
    return this.chat.answer(ctx, async (viewer, t) => {
      const { name, canManage } = await this.lists.get(viewer, id);
      if (!canManage) return ctx.tell(t('refused.list-not-yours'));
      if (isConfirmed) {
        this.lists.delete(viewer, id);
        return ctx.edit(t('deleted'));
      }
      const buttons = [[DELETE_LIST.with(t('delete'), id, 1), CANCEL.with(ctx.t('cancel'))]];
      await ctx.edit({ text: t('confirmDelete', { name }), buttons });
    });
  }
}
