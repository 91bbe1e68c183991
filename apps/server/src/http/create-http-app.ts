import { createLogger, DataDisk, Problem, sendProblem, type Settings } from '@anaquel/platform';
import { StandardSchemaValidationPipe } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { AppModule } from '../app.module';
import { ErrorFilter } from './error.filter';
import { FairShareGuard } from './fair-share.guard';
import { servePages } from './pages';
import { acceptUploads, UPLOAD_TIME_LIMIT_MS } from './request-bodies';
import { addSecurityHeaders } from './security-headers';
import { SignInLimits } from './sign-in-limits';

const validation = new StandardSchemaValidationPipe({
  exceptionFactory: (issues) => {
    const faults = issues.slice(0, 5).map(({ path, message }) => {
      const field = path?.map((step) => String(typeof step === 'object' ? step.key : step)).join('.');
      return field ? `${field}: ${message}` : message;
    });
    return new Problem(400, 'invalid-request', faults.join('; '));
  },
});

/** Nest validates with zod. Given this, Fastify does not load its own compilers. */
function noJsonSchemas(): never {
  throw new Error('Describe routes with zod, not with JSON schemas.');
}

export async function createHttpApp(settings: Settings): Promise<NestFastifyApplication> {
  const adapter = new FastifyAdapter({
    // The largest bodies are Telegram's updates; books are streamed.
    bodyLimit: 1_048_576,
    requestTimeout: UPLOAD_TIME_LIMIT_MS,
    // A tag's name can be a path parameter, and people type /opds/ into their devices.
    routerOptions: { maxParamLength: 2000, ignoreTrailingSlash: true },
    trustProxy: settings.TRUST_PROXY.length > 0 && settings.TRUST_PROXY,
    forceCloseConnections: true,
    skipMiddie: true,
    schemaController: { compilersFactory: { buildValidator: noJsonSchemas, buildSerializer: noJsonSchemas } },
    frameworkErrors: (error: Error, _: unknown, reply: FastifyReply) => sendProblem(reply, error),
  });
  const app = await NestFactory.create<NestFastifyApplication>(AppModule.forRoot(settings), adapter, {
    logger: await createLogger(settings),
    abortOnError: false,
  });
  const fastify = adapter.getInstance<FastifyInstance>();
  addSecurityHeaders(fastify);
  acceptUploads(fastify);
  const limits = new SignInLimits(settings);
  fastify.addHook('onRequest', (request, _, done) => done(limits.refuseGuess(request)));
  app.useGlobalGuards(new FairShareGuard());
  app.useGlobalPipes(validation);
  app.useGlobalFilters(new ErrorFilter(limits, app.get(DataDisk)));
  await servePages(fastify, async () => (await import('./open-api')).openApiDocument(app));
  return app;
}
