import { type Locale, resolveLocale, translator } from '@anaquel/i18n';
import { BotIdentity, type Caller, type Problem, toProblem } from '@anaquel/platform';
import { type ArgumentsHost, Catch, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { HTML, noticePage, pairingPage } from './ink-pages';

/** The reader's language once they are known, and the browser's until then. */
export function localeOf(request: FastifyRequest & { caller?: Caller }): Locale {
  return (
    request.caller?.locale ??
    resolveLocale(...(request.headers['accept-language']?.split(/\s*[,;]\s*/) ?? []))
  );
}

const NOTICES: Record<number, 'noAccess' | 'notFound' | 'tooFast'> = {
  400: 'notFound',
  403: 'noAccess',
  404: 'notFound',
  429: 'tooFast',
};

/** Only delivery words its refusals in the reader's language. */
async function noticeOf({ status, code, message }: Problem, locale: Locale): Promise<string> {
  const isWorded = (await translator(locale, 'delivery'))(`refused.${code}`, { defaultValue: '' }) !== '';
  return isWorded ? message : (await translator(locale, 'devices'))(`ink.${NOTICES[status] ?? 'failed'}`);
}

/** An e-reader cannot show JSON, so every error is a page. */
@Catch()
export class InkFilter implements ExceptionFilter {
  constructor(private readonly bot: BotIdentity) {}

  async catch(error: unknown, host: ArgumentsHost): Promise<void> {
    const problem = toProblem(error);
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    if (reply.raw.headersSent) return void reply.raw.destroy();
    const locale = localeOf(reply.request);
    // Another file of the book may do where this one could not be read or converted.
    const { id } = reply.request.params as { id?: string };
    const bookId = [403, 429].includes(problem.status) || problem.code === 'book-not-found' ? undefined : id;
    const html =
      problem.status === 401
        ? await pairingPage(locale, this.bot.id !== null)
        : await noticePage(locale, await noticeOf(problem, locale), bookId);
    await reply.status(problem.status).type(HTML).send(html);
  }
}
