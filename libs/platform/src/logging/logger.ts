import type { LoggerService } from '@nestjs/common';
import { type Level, type Logger, pino } from 'pino';
import type { Settings } from '../settings/settings';
import { sourceStack } from './source-stack';

/** Bot tokens, URL signatures and passwords in URLs, wherever a message or an error quotes them. */
const SECRETS = /\d{5,}(?::|%3A)[\w-]{20,}|(?<=[?&]sig=)[\w.-]+|(?<=:\/\/[^\s/:@]*:)[^\s/@]+(?=@)/g;

/** Nest announces every module and route at start-up. */
const FRAMEWORK_CONTEXTS = /^(Nest|InstanceLoader|RoutesResolver|RouterExplorer)/;

/** Nest logs what stops it from starting and then throws it, and the command line reports that. */
const START_FAILURE_CONTEXTS = /^(ExceptionHandler|NestApplication)$/;

/** Sends Nest's `Logger` calls to pino. A call takes a message, then optionally an error or fields. */
class PinoLogger implements LoggerService {
  constructor(private readonly pino: Logger) {}

  debug(message: unknown, ...rest: unknown[]): void {
    this.write('debug', message, rest);
  }

  log(message: unknown, ...rest: unknown[]): void {
    this.write(FRAMEWORK_CONTEXTS.test(String(rest.at(-1))) ? 'debug' : 'info', message, rest);
  }

  warn(message: unknown, ...rest: unknown[]): void {
    this.write('warn', message, rest);
  }

  error(message: unknown, ...rest: unknown[]): void {
    this.write(START_FAILURE_CONTEXTS.test(String(rest.at(-1))) ? 'debug' : 'error', message, rest);
  }

  private write(level: Level, message: unknown, rest: unknown[]): void {
    if (!this.pino.isLevelEnabled(level)) return;
    const fields: Record<string, unknown> = { context: rest.pop() };
    for (const part of [message, ...rest]) {
      if (part instanceof Error) fields['stack'] = sourceStack(part.stack ?? '');
      else if (typeof part === 'object') Object.assign(fields, part);
    }
    this.pino[level](fields, '%s', message instanceof Error ? message.message : message);
  }
}

/** JSON lines, or short coloured lines on a terminal. */
export async function createLogger(settings: Settings): Promise<LoggerService> {
  const token = settings.TELEGRAM_BOT_TOKEN;
  const redact = (line: string): string =>
    (token ? line.replaceAll(token, '[secret]') : line).replace(SECRETS, '[secret]');
  const stream = process.stdout.isTTY
    ? (await import('pino-pretty')).default({ sync: true, translateTime: 'SYS:HH:MM:ss', ignore: 'context' })
    : process.stdout;
  return new PinoLogger(
    pino({ level: settings.LOG_LEVEL, base: null, hooks: { streamWrite: redact } }, stream),
  );
}
