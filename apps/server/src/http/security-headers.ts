import type { FastifyInstance } from 'fastify';

/** Of the one `<style>` in foliate-js's paginator. If an upgrade changes it, the reader's tests give the new hash. */
const PAGINATOR_STYLE = "'sha256-Sz1WKGLvM24279JLTqw+ZwzznUautFgg7stEu8sEF84='";

const EVERY_ANSWER = {
  'x-content-type-options': 'nosniff',
  // Signed URLs and sign-in links must not travel in a Referer.
  'referrer-policy': 'same-origin',
  // Telegram's web clients show the Mini App in a frame, so there is no X-Frame-Options.
  'content-security-policy':
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; " +
    `style-src 'self' ${PAGINATOR_STYLE}; ` +
    "frame-ancestors 'self' https://web.telegram.org",
  // Routes whose answers may be kept say so themselves.
  'cache-control': 'no-store',
};

export function addSecurityHeaders(fastify: FastifyInstance): void {
  fastify.addHook('onRequest', (_, reply, done) => {
    void reply.headers(EVERY_ANSWER);
    done();
  });
}
