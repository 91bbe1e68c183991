import { problemSchema } from '@anaquel/contracts';
import { ACCESS_LEVEL, type AccessLevel } from '@anaquel/platform';
import type { INestApplication } from '@nestjs/common';
import { MetadataScanner, ModulesContainer, Reflector } from '@nestjs/core';
import { ApiExtension, DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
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

/** Copies each route's `@Access`, read as the guard reads it, to where the document builder sees it. */
function markAccessLevels(app: INestApplication): void {
  const controllers = [...app.get(ModulesContainer).values()].flatMap((module) => [
    ...module.controllers.values(),
  ]);
  for (const { metatype: controller } of controllers) {
    const methods = controller!.prototype as Record<string, () => unknown>;
    for (const name of new MetadataScanner().getAllMethodNames(methods)) {
      const value = methods[name]!;
      const level = app.get(Reflector).getAllAndOverride<AccessLevel>(ACCESS_LEVEL, [value, controller!]);
      ApiExtension('x-access', level ?? 'admin')(methods, name, { value });
    }
  }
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
  markAccessLevels(app);
  const document = SwaggerModule.createDocument(app, base);
  const problem = z.toJSONSchema(problemSchema, { target: 'openapi-3.0' }) as object;
  document.components = {
    ...document.components,
    schemas: { ...document.components?.schemas, Problem: problem },
  };

  for (const { get, post, put, patch, delete: remove } of Object.values(document.paths)) {
    for (const operation of [get, post, put, patch, remove].filter((found) => found !== undefined)) {
      const level = Reflect.get(operation, 'x-access') as AccessLevel;
      operation.description = [operation.description, WHO_MAY_CALL[level]].filter(Boolean).join('\n\n');
      operation.security = level === 'open' ? [] : [{ bearer: [] }, { initData: [] }];
      operation.responses['default'] = PROBLEM;
    }
  }
  return document;
}
