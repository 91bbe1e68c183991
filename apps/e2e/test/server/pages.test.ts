import { get } from 'node:http';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { type Product, startProduct } from '../../src';

describe('pages and headers', () => {
  let product: Product;
  beforeAll(async () => void (product = await startProduct()));
  afterAll(() => product.close());
  const open = (path: string, headers = {}) => product.call<any>('GET', path, { as: null, headers });

  it.each(['/', '/books/abc', '/tags/Sci.Fi', '/search?q=a.b', '/inkling'])(
    'gives %s the shell',
    async (path) => {
      const { status, headers, body } = await open(path);
      expect([status, headers.get('cache-control')]).toEqual([200, 'no-cache']);
      expect(body).toContain('/assets/');
    },
  );

  it.each([
    '/api/nothing',
    '/api',
    '/opds/no/such/feed',
    '/metrics/x',
    '/healthz/x',
    '/docs/x',
    '/assets/old.js',
    '/assets/',
    '/robots.txt',
  ])('answers %s with a problem, not the shell', async (path) => {
    const { status, headers } = await open(path);
    expect(status).toBeGreaterThanOrEqual(400);
    expect(status).toBeLessThan(500);
    expect(headers.get('content-type')).toContain('application/problem+json');
    expect(headers.get('cache-control')).toBe('no-store');
  });

  it.each(['br', 'gzip'])('serves assets as %s, to be kept for good', async (encoding) => {
    const [asset] = /\/assets\/[\w.-]+\.js/.exec((await open('/')).body)!;
    const { headers } = await open(asset, { 'accept-encoding': encoding });
    expect(Object.fromEntries(headers)).toMatchObject({
      'content-encoding': encoding,
      'content-type': expect.stringContaining('javascript'),
      'cache-control': 'public, max-age=31536000, immutable',
      vary: expect.stringMatching(/accept-encoding/i),
    });
  });

  it.each([
    '/assets/../../main.cjs',
    '/assets/%2e%2e/%2e%2e/main.cjs',
    '/docs/..%2fmain.cjs',
    '/%zz',
    '/assets/%00',
  ])('refuses %s', async (path) => {
    const status = await new Promise((resolve) =>
      get(product.url, { path }, (response) => resolve(response.resume().statusCode)),
    );
    expect([400, 403, 404]).toContain(status);
  });

  it.each(['/', '/healthz', '/api/me'])(
    "lets only Telegram frame %s, and runs no one else's script",
    async (path) => {
      const { headers } = await open(path);
      expect(headers.get('content-security-policy')).toMatch(
        /^default-src 'self';.*'self' https:\/\/web.telegram.org$/,
      );
      expect(headers.get('x-content-type-options')).toBe('nosniff');
      expect(headers.has('x-frame-options')).toBe(false);
    },
  );

  it('refuses a huge or broken body as a problem', async () => {
    const post = (body: string) =>
      product.fetch('/api/sessions', {
        method: 'POST',
        body,
        headers: { 'content-type': 'application/json' },
      });
    expect(await (await post(JSON.stringify({ code: 'a'.repeat(1_100_000) }))).json()).toMatchObject({
      status: 413,
    });
    expect(await (await post('{"code":')).json()).toMatchObject({ status: 400 });
  });
});
