import { Access, BotIdentity } from '@anaquel/platform';
import { AccessRequests, Invites, OwnerClaim } from '@anaquel/readers';
import {
  ASK_FOR_ACCESS,
  type BotContext,
  OnlyIn,
  paragraphs,
  UpdateAccess,
  Welcome,
} from '@anaquel/telegram';
import { Logger, type OnModuleInit } from '@nestjs/common';
import { Action, Ctx, Hears, Update } from 'nestjs-telegraf';
import { keyOf } from './entries';
import { INVITE_LINK, OWNER_LINK } from '../links';
import { AdminNotices } from './admin-notices';

const logger = new Logger('Access');

/** What a stranger can do: ask for access, or open an invite or the owner's link. */
@Update()
@Access('open')
@OnlyIn('private')
export class StrangersUpdate implements OnModuleInit {
  constructor(
    private readonly requests: AccessRequests,
    private readonly invites: Invites,
    private readonly ownerClaim: OwnerClaim,
    private readonly notices: AdminNotices,
    private readonly access: UpdateAccess,
    private readonly welcome: Welcome,
    private readonly bot: BotIdentity,
  ) {}

  onModuleInit(): void {
    void this.bot.connected.then((username) => {
      const code = this.ownerClaim.open();
      if (code)
        logger.warn(`The bot has no admin yet. To become its owner, open ${OWNER_LINK.url(username, code)}`);
    });
  }

  @Action(ASK_FOR_ACCESS.trigger)
  async ask(@Ctx() ctx: BotContext): Promise<void> {
    if (ctx.caller) return this.welcome.greet(ctx);
    if (ctx.from && this.requests.ask(ctx.from)) this.notices.showEntry(keyOf('reader', ctx.from.id));
    await ctx.edit(await this.access.strangerView(ctx));
  }

  @Hears(INVITE_LINK.trigger)
  async redeemInvite(@Ctx() ctx: BotContext): Promise<void> {
    const outcome = ctx.from ? this.invites.redeem(ctx.fields[0] ?? '', ctx.from) : 'invalid';
    if (outcome === 'invalid') return this.refuseLink(ctx);
    await this.access.identify(ctx);
    await this.welcome.greet(ctx);
  }

  @Hears(OWNER_LINK.trigger)
  async claimOwnership(@Ctx() ctx: BotContext): Promise<void> {
    if (!ctx.from || !this.ownerClaim.claim(ctx.fields[0] ?? '', ctx.from)) return this.refuseLink(ctx);
    logger.log(`Telegram user ${ctx.from.id} is now the owner`);
    await this.access.identify(ctx);
    await ctx.say((await ctx.translator('access'))('entrance.owner'));
    await this.welcome.greet(ctx);
  }

  private async refuseLink(ctx: BotContext): Promise<void> {
    const { text, buttons } = ctx.caller ? { text: '', buttons: [] } : await this.access.strangerView(ctx);
    await ctx.say({ text: paragraphs((await ctx.translator('access'))('entrance.deadLink'), text), buttons });
  }
}
