import { STATUS_CODES } from 'node:http';
import type { ProblemDetails } from '@anaquel/contracts';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException, Logger } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Problem } from './problem';

const logger = new Logger('Http');

function toProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  const status =
    error instanceof HttpException
      ? error.getStatus()
      : (error as { statusCode?: number } | null)?.statusCode;
  if (status && status < 500 && error instanceof Error) {
    const code = (STATUS_CODES[status] ?? 'refused').toLowerCase().replaceAll(' ', '-');
    return new Problem(status, code, error.message);
  }
  logger.error(error);
  return new Problem(500, 'internal-error', "Something went wrong. The server's log has the cause.");
}

export function sendProblem(reply: FastifyReply, error: unknown): void {
  const { status, code, message, headers } = toProblem(error);
  const body: ProblemDetails = {
    type: 'about:blank',
    title: STATUS_CODES[status] ?? 'Error',
    status,
    detail: message,
    code,
  };
  if (reply.raw.headersSent) reply.raw.destroy();
  else void reply.status(status).headers(headers).type('application/problem+json').send(JSON.stringify(body));
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    // Nest applies global filters to the bot's handlers too.
    if (host.getType() !== 'http') throw error;
    sendProblem(host.switchToHttp().getResponse<FastifyReply>(), error);
  }
}
