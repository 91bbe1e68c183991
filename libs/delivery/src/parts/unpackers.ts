import { type Caller, Refusal, Subprocess, SubprocessError } from '@anaquel/platform';
import { translator } from '@anaquel/i18n';
import { Injectable, Logger } from '@nestjs/common';
import type { PartsAnswer, PartsRequest } from './unpacking/parts.process';

const LIMITS = { timeLimitMs: 20_000, idleMs: 30_000, execArgv: ['--max-old-space-size=160'] };

/** Reads archives in a process for each library, so that a hung mount holds up only its own books. */
@Injectable()
export class Unpackers {
  private readonly processes = new Map<string, Subprocess<PartsRequest, PartsAnswer>>();

  async ask(libraryId: string, request: PartsRequest, { locale }: Caller): Promise<PartsAnswer> {
    const process = this.processes.get(libraryId) ?? new Subprocess('parts', LIMITS);
    this.processes.set(libraryId, process);
    const answer = await process.run(request).catch((error: unknown): PartsAnswer => {
      if (!(error instanceof SubprocessError)) throw error;
      return { fault: { cause: 'unreadable', message: error.message } };
    });
    if (!answer.fault) return answer;
    new Logger('Reader').warn(`${request.path}: ${answer.fault.message}`);
    const t = await translator(locale, 'reader');
    throw answer.fault.cause === 'encrypted'
      ? new Refusal('impossible', 'book-protected', t('problems.protected'))
      : new Refusal('impossible', 'book-damaged', t('problems.damaged'));
  }
}
