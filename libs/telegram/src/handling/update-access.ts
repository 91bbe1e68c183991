import { type AccessLevel, BotIdentity } from '@anaquel/platform';
import { AccessPolicy, Readers } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import { Button } from '../messages/button';
import { urlButton, type View } from '../messages/view';
import type { BotContext } from './bot-context';

export const ASK_FOR_ACCESS = new Button('dask');

/** Who may use a handler, and where. */
export interface HandlerRule {
  level: AccessLevel;
  onlyIn?: 'private' | 'group';
  evenIfBlocked?: boolean;
}

type Reason =
  | 'tooFast'
  | 'blocked'
  | 'stranger'
  | 'anonymous'
  | 'groupNotAllowed'
  | 'adminsOnly'
  | 'privateOnly'
  | 'groupOnly';

/** Thrown by the guard, and answered by `UpdateErrors`. */
export class UpdateRefused extends Error {
  constructor(readonly reason: Reason) {
    super(reason);
  }
}

function changesMembership(ctx: BotContext): boolean {
  return Boolean(ctx.chatMember ?? ctx.myChatMember);
}

function reasonToRefuse(ctx: BotContext, { level, onlyIn, evenIfBlocked }: HandlerRule): Reason | null {
  if (ctx.refusal === 'blocked' && !evenIfBlocked && !changesMembership(ctx)) return 'blocked';
  if (ctx.intake.tooFast) return 'tooFast';
  if (level !== 'open' && !ctx.caller) {
    if (ctx.refusal === 'group-not-allowed') return 'groupNotAllowed';
    return ctx.from?.is_bot ? 'anonymous' : 'stranger';
  }
  if (level === 'admin' && ctx.caller?.role !== 'admin') return 'adminsOnly';
  if (onlyIn === 'private' && ctx.inGroup) return 'privateOnly';
  return onlyIn === 'group' && !ctx.inGroup ? 'groupOnly' : null;
}

/** Applies the access policy to updates, and tells those whom it refuses why. */
@Injectable()
export class UpdateAccess {
  constructor(
    private readonly policy: AccessPolicy,
    private readonly readers: Readers,
    private readonly identity: BotIdentity,
  ) {}

  /** Fills in the caller and the language. Call it again after changing either. */
  async identify(ctx: BotContext): Promise<void> {
    // Whoever changes a membership need not be in the group any more.
    const groupId = ctx.inGroup && !changesMembership(ctx) ? ctx.chat?.id : undefined;
    if (ctx.from) ctx.admission = await this.policy.admit(ctx.from, groupId);
    ctx.t = await ctx.translator('bot');
  }

  /** Throws an `UpdateRefused` unless the rule lets the sender in. */
  async check(ctx: BotContext, rule: HandlerRule): Promise<void> {
    if (!ctx.admission) await this.identify(ctx);
    const reason = reasonToRefuse(ctx, rule);
    if (reason) throw new UpdateRefused(reason);
  }

  /** An offer to ask for access, or what became of the request. */
  async strangerView(ctx: BotContext): Promise<View> {
    const t = await ctx.translator('access');
    const request = ctx.from && this.readers.get(ctx.from.id)?.request;
    if (request) return { text: t(`request.${request}`) };
    return { text: t('entrance.private'), buttons: [[ASK_FOR_ACCESS.with(t('entrance.ask'))]] };
  }

  async explain(ctx: BotContext, { reason }: UpdateRefused): Promise<void> {
    if (ctx.inlineQuery) {
      const button =
        reason === 'stranger' ? { text: ctx.t('openChat'), start_parameter: 'inline' } : undefined;
      await ctx.answerInlineQuery([], { is_personal: true, cache_time: 0, button });
      return;
    }
    const text = ctx.t(`refusal.${reason}`);
    if (ctx.callbackQuery) return ctx.tell(text);
    if (!ctx.message || (reason === 'blocked' && ctx.inGroup)) return;
    if (reason === 'stranger' && !ctx.inGroup) return ctx.say(await this.strangerView(ctx));
    const pointsToChat = reason === 'stranger' || reason === 'privateOnly';
    const chat = urlButton(ctx.t('openChat'), `https://t.me/${this.identity.username}?start=group`);
    await ctx.say({ text, buttons: pointsToChat ? [[chat]] : [] });
  }
}
