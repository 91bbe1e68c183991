import { Problem, sendProblem } from '@anaquel/platform';
import type { FastifyInstance, FastifyRequest } from 'fastify';

/** Node has one limit for all requests, so it is this one. */
export const UPLOAD_TIME_LIMIT_MS = 3_600_000;
const BODY_TIME_LIMIT_MS = 30_000;

/** Leaves a file sent to the inbox for its route to stream, and gives every other body half a minute. */
export function acceptUploads(fastify: FastifyInstance): void {
  const uploads = new WeakSet<FastifyRequest>();
  fastify.addContentTypeParser('application/octet-stream', (request, _, done) => {
    if (!request.routeOptions.url?.startsWith('/api/inbox'))
      return done(new Problem(415, 'unsupported-media-type', 'This route takes no file.'));
    uploads.add(request);
    done(null);
  });
  fastify.addHook('onRequest', (request, reply, done) => {
    const { raw, headers } = request;
    if (headers['content-length'] ?? headers['transfer-encoding']) {
      const timer = setInterval(() => {
        if (raw.complete || raw.socket.destroyed) clearInterval(timer);
        else if (reply.sent) raw.destroy();
        else if (!uploads.has(request))
          sendProblem(
            reply,
            new Problem(408, 'too-slow', 'The body took too long.', { connection: 'close' }),
          );
      }, BODY_TIME_LIMIT_MS).unref();
      raw.once('close', () => clearInterval(timer));
    }
    done();
  });
}
