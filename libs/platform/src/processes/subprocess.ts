import type { ChildProcess, ForkOptions } from 'node:child_process';
import PQueue from 'p-queue';
import type { ProcessReply } from './answer-requests';
import { startProcess } from './start-process';

export interface SubprocessOptions extends Pick<ForkOptions, 'execArgv' | 'env'> {
  /** For one request, not counting its wait for those before it. */
  timeLimitMs: number;
  /** The process ends after this long without a request, which gives all its memory back. */
  idleMs: number;
}

export class SubprocessError extends Error {
  constructor(
    /** `threw`: the handler did. `ended`: the process crashed, ran out of memory or was stopped. */
    readonly reason: 'threw' | 'too-slow' | 'ended',
    message: string,
  ) {
    super(message);
  }
}

/**
 * Has `NAME.process.ts` answer requests, one at a time, so that a crash or a hang costs only the request that
 * caused it. The process is started when needed.
 */
export class Subprocess<Request, Answer> {
  private readonly queue = new PQueue({ concurrency: 1 });
  private child?: ChildProcess;
  private timer?: NodeJS.Timeout;
  private settle?: (reply: ProcessReply<Answer> | SubprocessError) => void;

  constructor(
    private readonly name: string,
    private readonly options: SubprocessOptions,
  ) {}

  /** Rejects with a `SubprocessError`. */
  run(request: Request): Promise<Answer> {
    return this.queue.add(() => this.ask(request));
  }

  /** Ends the process, and fails the request that it was working on. */
  stop(failure = new SubprocessError('ended', 'Its process was stopped.')): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
    this.settle?.(failure);
  }

  private async ask(request: Request): Promise<Answer> {
    const { timeLimitMs, idleMs } = this.options;
    (this.child ??= this.start()).send({ request });
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => this.stop(new SubprocessError('too-slow', `It took more than ${timeLimitMs / 1000} seconds.`)),
      timeLimitMs,
    );
    const reply = await new Promise<ProcessReply<Answer> | SubprocessError>(
      (settle) => (this.settle = settle),
    );
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.stop(), idleMs).unref();
    if (reply instanceof SubprocessError) throw reply;
    if ('error' in reply) throw new SubprocessError('threw', reply.error);
    return reply.answer;
  }

  private start(): ChildProcess {
    const { execArgv = [], env } = this.options;
    const child = startProcess(this.name, { execArgv, env });
    const fail = (message: string): void => {
      if (this.child === child) this.stop(new SubprocessError('ended', message));
    };
    child.on('message', (reply: ProcessReply<Answer>) => this.child === child && this.settle?.(reply));
    child.on('error', ({ message }) => fail(`Its process failed (${message}).`));
    child.on('exit', () => fail('Its process ended, perhaps for lack of memory.'));
    child.unref();
    child.channel?.unref();
    return child;
  }
}
