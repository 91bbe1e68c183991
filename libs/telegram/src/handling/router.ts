import { createListenerDecorator } from 'nestjs-telegraf';
import type { MiddlewareFn } from 'telegraf';
import type { BotContext } from './bot-context';

/** The update's fields if it is the handler's, otherwise null. */
export type Match = (ctx: BotContext) => string[] | null;

/** nestjs-telegraf registers a handler by calling the bot's method of this name, which the dispatcher adds. */
export const Route = createListenerDecorator('route' as never) as unknown as (
  match: Match,
) => MethodDecorator;

/**
 * Finds the handler of a command, a button or a start link. In telegraf's own chain, each handler that
 * an update passes holds some 2 kB of promises until the answer has left.
 */
export class Router {
  private readonly routes: { match: Match; handler: MiddlewareFn<BotContext> }[] = [];

  add(match: Match, handler: MiddlewareFn<BotContext>): void {
    this.routes.push({ match, handler });
  }

  run(ctx: BotContext, next: () => Promise<void>): unknown {
    for (const { match, handler } of this.routes) {
      const fields = match(ctx);
      if (!fields) continue;
      ctx.fields = fields;
      return handler(ctx, next);
    }
    return next();
  }
}
