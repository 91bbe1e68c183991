import { ACCESS_LEVEL, type AccessLevel } from '@anaquel/platform';
import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { BotContext } from './bot-context';
import { Gate, type Rule } from './gate';

export const HANDLER_RULE = 'anaquel:bot-rule';

/** What a handler's decorators say, apart from `@Access`. */
export type HandlerRule = Omit<Rule, 'level'>;

/** Without `@Access`, a handler is for admins. */
export function levelOf(reflector: Reflector, handler: object, provider: object): AccessLevel {
  const targets = [handler, provider] as Parameters<Reflector['getAllAndOverride']>[1];
  return reflector.getAllAndOverride<AccessLevel | undefined>(ACCESS_LEVEL, targets) ?? 'admin';
}

@Injectable()
export class BotGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly gate: Gate,
  ) {}

  async canActivate(execution: ExecutionContext): Promise<boolean> {
    const ctx = execution.getArgByIndex<BotContext>(0);
    const handler = execution.getHandler();
    const rule = this.reflector.get<HandlerRule | undefined>(HANDLER_RULE, handler);
    await this.gate.check(ctx, { ...rule, level: levelOf(this.reflector, handler, execution.getClass()) });
    return true;
  }
}
