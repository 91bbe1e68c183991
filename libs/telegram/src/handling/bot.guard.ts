import { ACCESS_LEVEL, type AccessLevel } from '@anaquel/platform';
import { type CanActivate, type ExecutionContext, Injectable, type Type } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { TelegrafExecutionContext } from 'nestjs-telegraf';
import type { BotContext } from './bot-context';
import { EvenIfBlocked, OnlyIn, Unguarded } from './decorators';
import { type HandlerRule, UpdateAccess } from './update-access';

type Handler = ReturnType<ExecutionContext['getHandler']>;

/** What the decorators of a handler and its class say. Without `@Access`, it is for admins. */
export function ruleOf(reflector: Reflector, ...targets: [Handler, Type]): HandlerRule {
  return {
    level: reflector.getAllAndOverride<AccessLevel | undefined>(ACCESS_LEVEL, targets) ?? 'admin',
    onlyIn: reflector.getAllAndOverride(OnlyIn, targets),
    evenIfBlocked: reflector.getAllAndOverride(EvenIfBlocked, targets),
  };
}

/** Stands before every handler of every module, so that none is open by mistake. */
@Injectable()
export class BotGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly access: UpdateAccess,
  ) {}

  canActivate(execution: ExecutionContext): true | Promise<true> {
    if (execution.getType<string>() !== 'telegraf' || this.reflector.get(Unguarded, execution.getClass()))
      return true;
    const ctx = TelegrafExecutionContext.create(execution).getContext<BotContext>();
    const rule = ruleOf(this.reflector, execution.getHandler(), execution.getClass());
    return this.access.check(ctx, rule).then(() => true);
  }
}
