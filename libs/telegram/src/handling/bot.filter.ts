import { type ArgumentsHost, Catch, type ExceptionFilter } from '@nestjs/common';
import type { BotContext } from './bot-context';
import { Failures } from './failures';

@Catch()
export class BotFilter implements ExceptionFilter {
  constructor(private readonly failures: Failures) {}

  catch(error: unknown, host: ArgumentsHost): Promise<void> {
    return this.failures.answer(host.getArgByIndex<BotContext>(0), error);
  }
}
