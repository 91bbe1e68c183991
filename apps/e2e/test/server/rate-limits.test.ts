import { describe, expect, it, onTestFinished } from 'vitest';
import { type Environment, startProduct } from '../../src';

const WRONG = `Bearer ${'x'.repeat(43)}`;

async function start(env?: Environment) {
  const product = await startProduct({ env });
  onTestFinished(() => product.close());
  const me = async (as: string | undefined, forwardedFor = '192.0.2.1') =>
    (await product.call('GET', '/api/me', { as, headers: { 'x-forwarded-for': forwardedFor } })).status;
  return { product, me };
}

async function repeat(times: number, call: (n: number) => Promise<number>) {
  const statuses = new Set<number>();
  for (let n = 0; n < times; n++) statuses.add(await call(n));
  return [...statuses];
}

describe('rate limits', () => {
  it('ignores a forged address, and never holds back a valid credential', async () => {
    const { me } = await start();
    expect(await repeat(320, (n) => me(WRONG, `198.51.100.${n % 250}`))).toEqual([401, 429]);
    expect(await repeat(500, () => me(undefined))).toEqual([200]);
  });

  it('tells clients apart behind a tunnel, by the address that the tunnel adds', async () => {
    const { me } = await start({ PUBLIC_URL: 'https://books.example.org' });
    expect(await repeat(320, (n) => me(WRONG, `198.51.100.${n % 250}, 192.0.2.1`))).toEqual([401, 429]);
    expect(await me(WRONG, '192.0.2.2')).toBe(401);
  });

  it('stops guesses at a short ADMIN_TOKEN, but not its owner', async () => {
    const { me } = await start({ ADMIN_TOKEN: 'the-owners-token', TRUST_PROXY: 'loopback' });
    expect(await repeat(130, (n) => me(`Bearer guess${n}`))).toEqual([401, 429]);
    expect(await me('Bearer the-owners-token')).toBe(429);
    expect(await repeat(300, () => me('Bearer the-owners-token', '192.0.2.2'))).toEqual([200]);
  });

  it('limits sign-in codes, and says when to try again', async () => {
    const { product } = await start();
    const guess = () => product.call('POST', '/api/sessions', { as: null, body: { code: 'a'.repeat(22) } });
    expect(await repeat(130, async () => (await guess()).status)).toEqual([401, 429]);
    expect(Number((await guess()).headers.get('retry-after'))).toBeGreaterThan(0);
  });
});
