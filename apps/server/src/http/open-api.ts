import { problemSchema } from '@anaquel/contracts';
import { ACCESS_LEVEL, type AccessLevel } from '@anaquel/platform';
import type { INestApplication } from '@nestjs/common';
import { ModulesContainer, Reflector } from '@nestjs/core';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { z } from 'zod';

declare const VERSION: string;

const WHO_MAY_CALL: Record<AccessLevel, string> = {
  open: 'Needs no credential.',
  signed: 'For readers; a signed URL can stand in for the header.',
  reader: 'For readers.',
  admin: 'For admins.',
};

const PROBLEM = {
  description: 'A refusal or an error',
  content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
};

/** Reads `@Access` as the guard does, given an operation id such as `BooksController_list[1]`. */
function accessLevelOf(app: INestApplication, operationId = ''): AccessLevel {
  const [controllerName, method = ''] = operationId.split(/[_[]/);
  const controller = [...app.get(ModulesContainer).values()]
    .flatMap(({ controllers }) => [...controllers.values()])
    .find(({ name }) => name === controllerName)!.metatype!;
  const handler = (controller.prototype as Record<string, () => unknown>)[method]!;
  return app.get(Reflector).getAllAndOverride<AccessLevel>(ACCESS_LEVEL, [handler, controller]) ?? 'admin';
}

export function openApiDocument(app: INestApplication): OpenAPIObject {
  const base = new DocumentBuilder()
    .setTitle('Anaquel')
    .setVersion(VERSION)
    .setDescription(
      'Press Authorize and paste ADMIN_TOKEN, or `adminToken` from secrets.json in the data folder.',
    )
    .addSecurity('bearer', {
      type: 'http',
      scheme: 'bearer',
      description: "ADMIN_TOKEN, or a session's token",
    })
    .addSecurity('initData', {
      type: 'apiKey',
      in: 'header',
      name: 'Authorization',
      description: "`tma`, a space, and the Mini App's initData",
    })
    .build();
  const document = SwaggerModule.createDocument(app, base);
  const problem = z.toJSONSchema(problemSchema, { target: 'openapi-3.0' }) as object;
  document.components = {
    ...document.components,
    schemas: { ...document.components?.schemas, Problem: problem },
  };

  for (const { get, post, put, patch, delete: remove } of Object.values(document.paths)) {
    for (const operation of [get, post, put, patch, remove].filter((found) => found !== undefined)) {
      const level = accessLevelOf(app, operation.operationId);
      operation.description = [operation.description, WHO_MAY_CALL[level]].filter(Boolean).join('\n\n');
      operation.security = level === 'open' ? [] : [{ bearer: [] }, { initData: [] }];
      operation.responses['default'] = PROBLEM;
    }
  }
  return document;
}
