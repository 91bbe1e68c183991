import { type Locale, resolveLocale, translator } from '@anaquel/i18n';
import { BotIdentity, type Caller, Refusal, toProblem } from '@anaquel/platform';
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

/** An e-reader cannot show JSON, so every error is a page. */
@Catch()
export class InkFilter implements ExceptionFilter {
  constructor(private readonly bot: BotIdentity) {}

  async catch(error: unknown, host: ArgumentsHost): Promise<void> {
    const problem = toProblem(error);
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    if (reply.raw.headersSent) return void reply.raw.destroy();
    const locale = localeOf(reply.request);
    const t = await translator(locale, 'devices');
    const { id } = reply.request.params as { id?: string };
    // Only a download's refusals come in the reader's language.
    const isOfDownload = id !== undefined && error instanceof Refusal;
    const notice = isOfDownload ? problem.message : t(`ink.${NOTICES[problem.status] ?? 'failed'}`);
    // The original may do where a conversion failed.
    const bookId = isOfDownload && error.kind === 'impossible' ? id : undefined;
    const html =
      problem.status === 401
        ? await pairingPage(locale, this.bot.id !== null)
        : await noticePage(locale, notice, bookId);
    await reply.status(problem.status).type(HTML).send(html);
  }
}
