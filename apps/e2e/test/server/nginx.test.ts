import { randomBytes } from 'node:crypto';
import { findProgram } from '@anaquel/fixtures';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { bookOf, Stage } from '../delivery/stage';
import { manualsLines, startNginx } from './nginx';

const PUBLIC_URL = 'https://books.example.org';
const ATLAS = randomBytes(30_000_000);
/** Percent-encoded twice over, it makes the longest headers that nginx has to hold. */
const LONG_TITLE = '書'.repeat(300);
const books = [
  { title: 'Atlas', formats: { pdf: ATLAS } },
  bookOf(LONG_TITLE, 100, { authors: ['名'.repeat(100)] }),
  bookOf('Highway', 100, { tags: ['AC/DC'] }),
];

// Only Linux has more than one loopback address.
const canRun = process.platform === 'linux' && findProgram('nginx') && findProgram('openssl');

describe.skipIf(!canRun)('behind nginx, with the lines in the manual', () => {
  const stage = new Stage(books, { env: { PUBLIC_URL }, updates: 'polling' });
  let nginx: Awaited<ReturnType<typeof startNginx>>;
  beforeAll(async () => void (nginx = await startNginx(stage.product.port)));
  afterAll(() => nginx?.stop());

  const asOwner = (headers = {}) => ({ authorization: `Bearer ${stage.product.adminToken}`, ...headers });
  const json = ({ body }: { body: Buffer }) => JSON.parse(body.toString());

  it('serves the Mini App under its own security policy, which lets Telegram frame it', async () => {
    const { status, headers } = await nginx.call('/');
    const policy = (await stage.product.fetch('/')).headers.get('content-security-policy');
    expect([status, headers['content-security-policy']]).toEqual([200, policy]);
    expect(headers).not.toHaveProperty('x-frame-options');
  });

  it('downloads by a signed link, whole, and resumed from the middle', async () => {
    const linkPath = `/api/books/${stage.id('Atlas')}/files/pdf/link`;
    const { url } = json(await nginx.call(linkPath, { method: 'POST', headers: asOwner() }));
    const path = url.replace(PUBLIC_URL, '');
    const whole = await nginx.call(path);
    expect(whole.body.equals(ATLAS)).toBe(true);

    const rest = await nginx.call(path, {
      headers: { range: 'bytes=12345678-', 'if-range': whole.headers.etag! },
    });
    expect([rest.status, rest.headers['content-range']]).toEqual([206, 'bytes 12345678-29999999/30000000']);
    expect(rest.body.equals(ATLAS.subarray(12_345_678))).toBe(true);
  });

  it('passes on the longest file name', async () => {
    const path = `/api/books/${stage.id(LONG_TITLE)}/files/epub`;
    const { status, headers } = await nginx.call(path, { headers: asOwner() });
    expect([status, headers['content-disposition']]).toEqual([
      200,
      expect.stringContaining(encodeURI('書書')),
    ]);
  });

  it('keeps a slash that is part of a name', async () => {
    const as = stage.telegram.user();
    const { body } = await stage.product.call<any>('POST', '/api/me/opds-password', { as });
    const feed = await nginx.call('/opds/tags/AC%2FDC', { auth: `ana:${body.password}` });
    expect(feed.body.toString()).toContain('Highway');
  });

  it('takes a book far over the 1 MB that nginx allows by default', async () => {
    const added = await nginx.call('/api/inbox?name=Large.txt', {
      method: 'POST',
      headers: asOwner({ 'content-type': 'application/octet-stream' }),
      body: Buffer.alloc(30_000_000, 'words '),
    });
    expect(json(added)).toMatchObject({ book: { title: 'Large' } });
  });

  it("allows the inbox's 500 MB, and waits longer than a conversion's 5 minutes", () => {
    const valueOf = (name: string) => Number(new RegExp(`${name} (\\d+)m;`).exec(manualsLines())?.[1]);
    expect(valueOf('client_max_body_size')).toBeGreaterThanOrEqual(500);
    expect(valueOf('proxy_read_timeout')).toBeGreaterThan(5);
  });

  it("marks an e-reader's cookie as for HTTPS alone", async () => {
    const code = /Code: (\S+)/.exec((await stage.telegram.user().ask('/kobo')).text)![1];
    const { headers } = await nginx.call('/ink/pair', {
      method: 'POST',
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body: `code=${code}`,
    });
    expect(headers['set-cookie']).toEqual([expect.stringContaining('; Secure')]);
  });

  it('limits each client by its own address, whatever address it claims', async () => {
    const guess = async (localAddress: string, claimed: string) => {
      const headers = { authorization: 'Bearer wrong', 'x-forwarded-for': claimed };
      return (await nginx.call('/api/me', { localAddress, headers })).status;
    };
    // The clients here are on loopback too, all of which is trusted by default.
    await stage.product.restart({ TRUST_PROXY: '127.0.0.1' });
    const statuses = new Set();
    for (let n = 0; n < 250 && !statuses.has(429); n++)
      statuses.add(await guess('127.0.0.2', `192.0.2.${n}`));
    expect([...statuses]).toEqual([401, 429]);
    expect(await guess('127.0.0.3', '192.0.2.1')).toBe(401);
  });
});
