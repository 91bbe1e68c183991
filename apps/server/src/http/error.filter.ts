import { type DataDisk, ProblemFilter, toProblem } from '@anaquel/platform';
import type { ArgumentsHost } from '@nestjs/common';
import type { SignInLimits } from './sign-in-limits';

/** Learns from each error, of a full disk or of someone guessing, before it is answered. */
export class ErrorFilter extends ProblemFilter {
  constructor(
    private readonly limits: SignInLimits,
    private readonly disk: DataDisk,
  ) {
    super();
  }

  override catch(error: unknown, host: ArgumentsHost): void {
    this.disk.noteError(error);
    const isHttp = host.getType() === 'http';
    super.catch(isHttp ? this.limits.answerFor(host.getArgByIndex(0), toProblem(error)) : error, host);
  }
}
