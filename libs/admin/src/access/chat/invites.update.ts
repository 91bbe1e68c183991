import { inviteTermsSchema, MAX_INVITE_DAYS, MAX_INVITE_USES } from '@anaquel/contracts';
import { Invites } from '@anaquel/readers';
import { type BotContext, InMenu, OnlyIn } from '@anaquel/telegram';
import { Action, Command, Ctx, Update } from 'nestjs-telegraf';
import { keyOf } from './entries';
import { INVITE_DAYS, INVITE_USES, REVOKE } from '../links';
import { EntryScreens } from './entry-screens';

const USES = [1, 2, 5, 10, 30, 100];
const DAYS = [1, 3, 7, 30, 90, 365];

/** `/invite [USES [DAYS]]`, and the buttons of an invite's screen. */
@Update()
@OnlyIn('private')
export class InvitesUpdate {
  constructor(
    private readonly invites: Invites,
    private readonly screens: EntryScreens,
  ) {}

  @Command('invite')
  @InMenu('access', (t) => t('invite.command'))
  async invite(@Ctx() ctx: BotContext): Promise<void> {
    const [maxUses, days, ...rest] = ctx.argument.split(/\s+/).filter(Boolean).map(Number);
    const terms = inviteTermsSchema.safeParse({ maxUses, days }).data;
    if (terms && rest.length === 0)
      return this.screens.show(ctx, keyOf('invite', (await this.invites.create(terms)).id));
    const t = await ctx.translator('access');
    await ctx.say(t('invite.usage', { uses: MAX_INVITE_USES, days: MAX_INVITE_DAYS }));
  }

  @Action(INVITE_USES.trigger)
  async changeUses(@Ctx() ctx: BotContext): Promise<void> {
    const tap = await this.screens.tapped(ctx, 'invite');
    const uses = tap && (await this.screens.choose(tap, INVITE_USES, tap.t('invite.howMany'), USES));
    if (!uses) return;
    await this.invites.change(tap.entry.invite.id, { maxUses: tap.entry.invite.uses + uses });
    await this.screens.show(ctx, tap.entry.key);
  }

  @Action(INVITE_DAYS.trigger)
  async changeDays(@Ctx() ctx: BotContext): Promise<void> {
    const tap = await this.screens.tapped(ctx, 'invite');
    const days = tap && (await this.screens.choose(tap, INVITE_DAYS, tap.t('invite.howLong'), DAYS));
    if (!days) return;
    await this.invites.change(tap.entry.invite.id, { days });
    await this.screens.show(ctx, tap.entry.key);
  }

  @Action(REVOKE.trigger)
  async revoke(@Ctx() ctx: BotContext): Promise<void> {
    const tap = await this.screens.tapped(ctx, 'invite');
    if (!tap) return;
    await this.invites.revoke(tap.entry.invite.id);
    await ctx.edit(tap.t('invite.revoked'));
  }
}
