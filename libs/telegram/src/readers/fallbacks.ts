import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import type { BotContext } from '../handling/bot-context';
import { Dispatcher } from '../handling/dispatcher';
import { Gate } from '../handling/gate';
import { Welcome } from '../menus/welcome';

/** Answers what no module's handler took. */
@Injectable()
export class Fallbacks implements OnApplicationBootstrap {
  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly gate: Gate,
    private readonly welcome: Welcome,
  ) {}

  onApplicationBootstrap(): void {
    this.dispatcher.fallBackTo((ctx) => this.answer(ctx));
  }

  private async answer(ctx: BotContext): Promise<void> {
    if (!ctx.message) return;
    await this.gate.check(ctx, { level: 'reader' });
    if (ctx.typedCommand?.name === 'start') await this.welcome.greet(ctx);
  }
}
