import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { FakeUser } from '../../src';
import { openStage, type Stage } from './cast';

let stage: Stage;
beforeAll(async () => void (stage = await openStage()));
afterAll(() => stage.close());

const call = (method: string, path: string, as?: FakeUser | string | null, body?: object) =>
  stage.product.call<any>(method, path, { as, body });

async function sessionOf(user: FakeUser) {
  const code = /#login=([\w-]+)/.exec(JSON.stringify(await user.ask('/web')))![1];
  return `Bearer ${(await call('POST', '/api/sessions', null, { code })).body.token}`;
}

/** A download's link and a cover's. */
async function linksOf(as?: FakeUser | string): Promise<string[]> {
  const path = `/api/books/${stage.harmless.book}`;
  return [
    (await call('POST', `${path}/files/epub/link`, as)).body.url,
    (await call('GET', path, as)).body.coverUrl,
  ];
}

async function expectStatus(status: number, links: string[]) {
  expect(links).not.toEqual([]);
  for (const link of links) expect((await call('GET', link, null)).status, link).toBe(status);
}

const signedLinksIn = (markup: string) =>
  [...markup.matchAll(/"([^"]+\?sig=[^"]+)"/g)].map(([, link]) => link!.replaceAll('&amp;', '&'));

describe('a signed link', () => {
  it('ends when its browser signs out, and no other link does', async () => {
    const reader = await stage.newReader();
    const [phone, laptop] = [await sessionOf(reader), await sessionOf(reader)];
    const [ended, others] = [await linksOf(phone), [...(await linksOf(laptop)), ...(await linksOf(reader))]];
    await expectStatus(200, ended);
    await call('DELETE', '/api/sessions/current', phone);
    await expectStatus(401, ended);
    await expectStatus(200, others);
  });

  it.for([
    ['signs out everywhere', (reader: FakeUser) => call('DELETE', '/api/sessions', reader)],
    ['is signed out by an admin', ({ id }: FakeUser) => call('DELETE', `/api/admin/readers/${id}/sessions`)],
    ['is forgotten', async (reader: FakeUser) => reader.tap((await reader.ask('/forget')).labels[0]!)],
  ] as const)('ends when its reader %s, though Telegram made it', async ([, end]) => {
    const reader = await stage.newReader();
    const links = [...(await linksOf(reader)), ...(await linksOf(await sessionOf(reader)))];
    await expectStatus(200, links);
    await end(reader);
    await expectStatus(401, links);
    await expectStatus(200, await linksOf(reader));
  });

  it('ends when its e-reader is unpaired', async () => {
    const reader = await stage.newReader();
    const body = new URLSearchParams({ code: (await call('POST', '/api/me/pairings', reader)).body.code });
    const paired = await stage.product.fetch('/ink/pair', { as: null, method: 'POST', body });
    const headers = { cookie: paired.headers.get('set-cookie')!.split(';')[0]! };
    const links = signedLinksIn(await (await stage.product.fetch('/ink', { as: null, headers })).text());
    await expectStatus(200, links);
    await call('DELETE', '/api/me/pairings', reader);
    await expectStatus(401, links);
  });

  it('ends with its OPDS password', async () => {
    const reader = await stage.newReader();
    const { password } = (await call('POST', '/api/me/opds-password', reader)).body;
    const links = signedLinksIn(
      (await call('GET', '/opds/search?q=bunny', `Basic ${btoa(`me:${password}`)}`)).body,
    );
    await expectStatus(200, links);
    await call('POST', '/api/me/opds-password', reader);
    await expectStatus(401, links);
  });

  it('outlives a restart, but not its ADMIN_TOKEN', async () => {
    const [owners, readers] = [await linksOf(), await linksOf(await sessionOf(await stage.newReader()))];
    await stage.product.restart();
    await expectStatus(200, owners);
    await stage.product.restart({ ADMIN_TOKEN: 'vX3k-Qm8sLw2_Hd7Rb5TzYc9' });
    await expectStatus(401, owners);
    await expectStatus(200, readers);
  });
});
