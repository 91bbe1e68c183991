import { Access, BotIdentity } from '@anaquel/platform';
import { AccessRequests, Invites, OwnerClaim, Readers } from '@anaquel/readers';
import {
  type BotContext,
  BotHandlers,
  Gate,
  OnButton,
  OnStart,
  paragraphs,
  type View,
  Welcome,
} from '@anaquel/telegram';
import { Logger, type OnModuleInit } from '@nestjs/common';
import { keyOf } from './entries';
import { ASK, INVITE_LINK, OWNER_LINK } from '../links';
import { IN_PRIVATE } from './entry-screens';
import { AdminNotices } from './admin-notices';

const logger = new Logger('Access');

/** What a stranger can do: ask for access, or open an invite or the owner's link. */
@BotHandlers()
@Access('open')
export class StrangersUpdate implements OnModuleInit {
  constructor(
    private readonly readers: Readers,
    private readonly requests: AccessRequests,
    private readonly invites: Invites,
    private readonly ownerClaim: OwnerClaim,
    private readonly notices: AdminNotices,
    private readonly gate: Gate,
    private readonly welcome: Welcome,
    private readonly bot: BotIdentity,
  ) {}

  onModuleInit(): void {
    this.gate.whenStranger(async (ctx) => ctx.say(await this.closedDoor(ctx)));
    void this.bot.connected.then((username) => {
      const code = this.ownerClaim.open();
      if (code)
        logger.warn(`The bot has no admin yet. To become its owner, open ${OWNER_LINK.url(username, code)}`);
    });
  }

  @OnButton(ASK, IN_PRIVATE)
  async ask(ctx: BotContext): Promise<void> {
    if (ctx.caller) return this.welcome.greet(ctx);
    if (ctx.from && this.requests.ask(ctx.from)) this.notices.showEntry(keyOf('reader', ctx.from.id));
    await ctx.edit(await this.closedDoor(ctx));
  }

  @OnStart(INVITE_LINK)
  async redeemInvite(ctx: BotContext): Promise<void> {
    const outcome = ctx.from ? this.invites.redeem(ctx.fields[0] ?? '', ctx.from) : 'invalid';
    if (outcome === 'invalid') return this.refuseLink(ctx);
    await this.gate.identify(ctx);
    await this.welcome.greet(ctx);
  }

  @OnStart(OWNER_LINK)
  async claimOwnership(ctx: BotContext): Promise<void> {
    if (!ctx.from || !this.ownerClaim.claim(ctx.fields[0] ?? '', ctx.from)) return this.refuseLink(ctx);
    logger.log(`Telegram user ${ctx.from.id} is now the owner`);
    await this.gate.identify(ctx);
    await ctx.say((await ctx.translator('access'))('entrance.owner'));
    await this.welcome.greet(ctx);
  }

  private async refuseLink(ctx: BotContext): Promise<void> {
    const { text, buttons } = ctx.caller ? { text: '', buttons: [] } : await this.closedDoor(ctx);
    await ctx.say({ text: paragraphs((await ctx.translator('access'))('entrance.deadLink'), text), buttons });
  }

  private async closedDoor(ctx: BotContext): Promise<View> {
    const t = await ctx.translator('access');
    const request = ctx.from && this.readers.get(ctx.from.id)?.request;
    if (request) return { text: t(`request.${request}`) };
    return { text: t('entrance.private'), buttons: [[ASK.with(t('entrance.ask'))]] };
  }
}
