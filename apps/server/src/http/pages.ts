import { builtFile } from '@anaquel/platform';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';

const SERVER_PATHS = /^(api|docs|docs-json|opds|kosync|metrics|webhook|healthz|ink)(\/|$)/;
/** A page's URL can hold a dot too, but only past its first segment: /tags/Sci.Fi. */
const FILE_PATHS = /^(assets(\/|$)|[^/]+\.\w+$)/;

type WithPath = { Params: { '*': string } };

/** Serves the Mini App and Swagger UI. The OpenAPI document is built when it is first asked for. */
export async function servePages(
  fastify: FastifyInstance,
  describeApi: () => Promise<object>,
): Promise<void> {
  await fastify.register(fastifyStatic, {
    root: builtFile('mini-app'),
    serve: false,
    preCompressed: true,
    cacheControl: false,
    index: false,
    // Names under assets/ hold a hash of their content.
    setHeaders: (reply, path) =>
      void reply.header(
        'cache-control',
        path.startsWith(builtFile('mini-app/assets')) ? 'public, max-age=31536000, immutable' : 'no-cache',
      ),
  });

  let document: Promise<string> | undefined;
  fastify.get('/docs-json', async (_, reply) =>
    reply.type('application/json').send(await (document ??= describeApi().then(JSON.stringify))),
  );
  fastify.get('/docs', (_, reply) => reply.sendFile('index.html', builtFile('swagger-ui')));
  fastify.get<WithPath>('/docs/*', ({ params }, reply) =>
    reply.sendFile(params['*'] || 'index.html', builtFile('swagger-ui')),
  );

  fastify.get<WithPath>('/*', ({ params: { '*': path } }, reply) =>
    SERVER_PATHS.test(path)
      ? reply.callNotFound()
      : reply.sendFile(FILE_PATHS.test(path) ? path : 'index.html'),
  );
}
