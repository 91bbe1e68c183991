import { Access } from '@anaquel/platform';
import { Groups, Memberships, Readers } from '@anaquel/readers';
import { type BotContext, OnlyIn, urlButton } from '@anaquel/telegram';
import { Action, Command, Ctx, Hears, Update } from 'nestjs-telegraf';
import { keyOf } from './entries';
import { GROUP_LINK, GROUP_SWITCH } from '../links';
import { EntryScreens } from './entry-screens';
import { groupSwitch } from './entry-views';

/** `/allow` in a group, and the buttons of a group's screen. */
@Update()
export class GroupsUpdate {
  constructor(
    private readonly groups: Groups,
    private readonly readers: Readers,
    private readonly memberships: Memberships,
    private readonly screens: EntryScreens,
  ) {}

  // Open, because the policy lets nobody in through a group that is not allowed yet, admins included.
  @Access('open')
  @Command('allow')
  @OnlyIn('group')
  async allow(@Ctx() ctx: BotContext): Promise<void> {
    const { from, chat } = ctx;
    if (!from || this.readers.roleOf(from.id) !== 'admin') return ctx.say(ctx.t('refusal.adminsOnly'));
    if (!chat || !('title' in chat)) return;
    this.groups.write(chat.id, { title: chat.title, allowed: true });
    await this.memberships.refreshGroup(chat.id);
    const t = await ctx.translator('access');
    const settings = urlButton(t('group.settings'), GROUP_LINK.url(ctx.me, String(chat.id)));
    await ctx.say({ text: t('group.opened'), buttons: [[settings]] });
  }

  @Hears(GROUP_LINK.trigger)
  openSettings(@Ctx() ctx: BotContext): Promise<void> {
    return this.screens.show(ctx, keyOf('group', Number(ctx.fields[0])));
  }

  @Action(GROUP_SWITCH.trigger)
  @OnlyIn('private')
  async flipSwitch(@Ctx() ctx: BotContext): Promise<void> {
    const tap = await this.screens.tapped(ctx, 'group');
    const name = groupSwitch(tap?.values[0]);
    if (!tap || !name) return;
    const isOn = tap.values[1] === 'on';
    this.groups.write(tap.entry.group.id, { [name]: isOn });
    if (isOn) await this.memberships.refreshGroup(tap.entry.group.id);
    await this.screens.show(ctx, tap.entry.key);
  }
}
