import { STATUS_CODES } from 'node:http';
import type { ProblemDetails } from '@anaquel/contracts';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException, Logger } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { isOutOfSpace } from '../data-folder/disk-errors';
import { Refusal, type RefusalKind } from '../refusal';
import { Problem } from './problem';

const logger = new Logger('Http');

const STATUS: Record<RefusalKind, number> = {
  invalid: 400,
  'not-signed-in': 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  impossible: 422,
  'too-many': 429,
  unavailable: 503,
};

/** How HTTP answers anything thrown. What was not expected is logged. */
export function toProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof Refusal) {
    const { kind, code, message, retryAfterSeconds: wait } = error as Refusal;
    return new Problem(STATUS[kind], code, message, wait ? { 'retry-after': String(wait) } : {});
  }
  const status =
    error instanceof HttpException
      ? error.getStatus()
      : (error as { statusCode?: number } | null)?.statusCode;
  if (status && status < 500 && error instanceof Error) {
    const code = (STATUS_CODES[status] ?? 'refused').toLowerCase().replaceAll(' ', '-');
    return new Problem(status, code, error.message);
  }
  if (isOutOfSpace(error)) {
    return new Problem(503, 'disk-full', "The server's disk is full, so this could not be saved.");
  }
  logger.error(error);
  return new Problem(500, 'internal-error', "Something went wrong. The server's log has the cause.");
}

export function sendProblem(reply: FastifyReply, error: unknown): void {
  const { status, code, message, headers, members } = toProblem(error);
  const body: ProblemDetails = {
    type: 'about:blank',
    title: STATUS_CODES[status] ?? 'Error',
    status,
    detail: message,
    code,
    ...members,
  };
  if (reply.raw.headersSent) reply.raw.destroy();
  else void reply.status(status).type('application/problem+json').headers(headers).send(JSON.stringify(body));
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    // Nest applies global filters to the bot's handlers too.
    if (host.getType() !== 'http') throw error;
    sendProblem(host.switchToHttp().getResponse<FastifyReply>(), error);
  }
}
