import { builtFile, createLogger, Problem, ProblemFilter, type Settings } from '@anaquel/platform';
import fastifyStatic from '@fastify/static';
import { StandardSchemaValidationPipe } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { AppModule } from '../app.module';

const validation = new StandardSchemaValidationPipe({
  exceptionFactory: (issues) => {
    const faults = issues.slice(0, 5).map(({ path, message }) => {
      const field = path?.map((step) => String(typeof step === 'object' ? step.key : step)).join('.');
      return field ? `${field}: ${message}` : message;
    });
    return new Problem(400, 'invalid-request', faults.join('; '));
  },
});

export async function createHttpApp(settings: Settings): Promise<NestFastifyApplication> {
  const app = await NestFactory.create<NestFastifyApplication>(
    AppModule.forRoot(settings),
    new FastifyAdapter({ forceCloseConnections: true }),
    { logger: await createLogger(settings), abortOnError: false },
  );
  app.useGlobalPipes(validation).useGlobalFilters(new ProblemFilter());
  await app.register(fastifyStatic, { root: builtFile('mini-app'), preCompressed: true });
  return app;
}
