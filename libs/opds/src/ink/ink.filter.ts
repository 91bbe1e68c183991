import { type Locale, resolveLocale, translator } from '@anaquel/i18n';
import { type Caller, Problem, Refusal, toProblem } from '@anaquel/platform';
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

/** An e-reader cannot show JSON, so a refusal is a page. */
@Catch(Problem, Refusal)
export class InkFilter implements ExceptionFilter {
  async catch(error: unknown, host: ArgumentsHost): Promise<void> {
    const { status, message } = toProblem(error);
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    const locale = localeOf(reply.request);
    const t = await translator(locale, 'devices');
    const html =
      status === 401
        ? await pairingPage(locale)
        : await noticePage(locale, status === 403 ? t('ink.noAccess') : message);
    await reply.status(status).type(HTML).send(html);
  }
}
