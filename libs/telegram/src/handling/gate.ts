import { type AccessLevel, BotIdentity } from '@anaquel/platform';
import { AccessPolicy } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import { urlButton } from '../messages/view';
import type { BotContext } from './bot-context';

export type Chats = 'private' | 'group' | 'any';

/** Who may use a handler, and where. */
export interface Rule {
  level: AccessLevel;
  chats?: Chats;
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

/** Thrown by the guard, and answered by the filter. */
export class Refusal extends Error {
  constructor(readonly reason: Reason) {
    super(reason);
  }
}

function changesMembership(ctx: BotContext): boolean {
  return Boolean(ctx.chatMember ?? ctx.myChatMember);
}

function reasonToRefuse(ctx: BotContext, { level, chats = 'any', evenIfBlocked }: Rule): Reason | null {
  if (ctx.refusal === 'blocked' && !evenIfBlocked && !changesMembership(ctx)) return 'blocked';
  if (ctx.ticket.tooFast) return 'tooFast';
  if (level !== 'open' && !ctx.caller) {
    if (ctx.refusal === 'group-not-allowed') return 'groupNotAllowed';
    return ctx.from?.is_bot ? 'anonymous' : 'stranger';
  }
  if (level === 'admin' && ctx.caller?.role !== 'admin') return 'adminsOnly';
  if (chats === 'private' && ctx.inGroup) return 'privateOnly';
  return chats === 'group' && !ctx.inGroup ? 'groupOnly' : null;
}

/** Applies the access policy to updates, and tells those whom it refuses why. */
@Injectable()
export class Gate {
  private answerStranger = (ctx: BotContext): Promise<void> => ctx.say(ctx.t('refusal.stranger'));

  constructor(
    private readonly policy: AccessPolicy,
    private readonly identity: BotIdentity,
  ) {}

  /** Sets the answer to a stranger's private message. */
  whenStranger(answer: (ctx: BotContext) => Promise<void>): void {
    this.answerStranger = answer;
  }

  /** Fills in the caller and the language. Call it again after changing either. */
  async identify(ctx: BotContext): Promise<void> {
    // Whoever changes a membership need not be in the group any more.
    const groupId = ctx.inGroup && !changesMembership(ctx) ? ctx.chat?.id : undefined;
    if (ctx.from) ctx.admission = await this.policy.admit(ctx.from, groupId);
    ctx.t = await ctx.translator('bot');
  }

  /** Throws a `Refusal` unless the rule lets the sender in. */
  async check(ctx: BotContext, rule: Rule): Promise<void> {
    if (!ctx.admission) await this.identify(ctx);
    const reason = reasonToRefuse(ctx, rule);
    if (reason) throw new Refusal(reason);
  }

  async explain(ctx: BotContext, { reason }: Refusal): Promise<void> {
    if (ctx.inlineQuery) {
      const button =
        reason === 'stranger' ? { text: ctx.t('openChat'), start_parameter: 'inline' } : undefined;
      await ctx.answerInlineQuery([], { is_personal: true, cache_time: 0, button });
      return;
    }
    const text = ctx.t(`refusal.${reason}`);
    if (ctx.callbackQuery) return ctx.tell(text);
    if (!ctx.message || (reason === 'blocked' && ctx.inGroup)) return;
    if (reason === 'stranger' && !ctx.inGroup) return this.answerStranger(ctx);
    const pointsToChat = reason === 'stranger' || reason === 'privateOnly';
    const chat = urlButton(ctx.t('openChat'), `https://t.me/${this.identity.username}?start=group`);
    await ctx.say({ text, buttons: pointsToChat ? [[chat]] : [] });
  }
}
