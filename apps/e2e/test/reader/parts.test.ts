import { epub, rar5, coverImage } from '@anaquel/fixtures';
import { afterAll, beforeAll, expect, it } from 'vitest';
import type { FakeUser } from '../../src';
import { type Household, openHousehold } from '../access/household';
import { BOOKS, epubOf, NOVEL, NOVEL_WITH_PREFACE } from './books';

const DRM = `<encryption><EncryptedData><EncryptionMethod Algorithm="aes128-cbc"/>
  <CipherData><CipherReference URI="one.xhtml"/></CipherData></EncryptedData></encryption>`;
let home: Household;

beforeAll(async () => {
  home = await openHousehold({
    env: { PUBLIC_URL: 'https://books.example', TELEGRAM_UPDATES: 'polling' },
    books: [
      { title: 'Changing', formats: { epub: epubOf(NOVEL) } },
      { title: 'Crypt', tags: ['Horror'], formats: { epub: epub({ title: 'Crypt' }) } },
      { title: 'Locked', formats: { epub: epubOf({ ...NOVEL, 'META-INF/encryption.xml': DRM }) } },
      { title: 'Panels', formats: { cbr: rar5({ '10.png': Buffer.from('ten'), '2.png': coverImage() }) } },
      { title: 'Scans', formats: { djvu: 100 } },
      ...BOOKS,
    ],
  });
});
afterAll(() => home.close());

async function open(title: string, as?: FakeUser) {
  const { id } = (await home.product.get<any>(`/api/books?q=${title}`)).items[0];
  const { status, body } = await home.product.call<any>('GET', `/api/books/${id}/parts`, { as });
  const part = (path: string = body.sections[0].path) => home.product.fetch(body.base + path, { as: null });
  return { id, status, body, part };
}

it('counts a book once, however it is read, and is no way around the quota', async () => {
  const reader = await home.newReader({ dailyQuota: 1 });
  const tides = await open('Tides', reader);
  expect(await (await tides.part()).text()).toContain('<h1>Ebb</h1>');
  expect((await open('Tides', reader)).status).toBe(200);
  expect((await home.product.get<any>(`/api/admin/deliveries?readerId=${reader.id}`)).items).toHaveLength(1);

  for (const title of ['Strips', 'Report']) {
    expect((await open(title, reader)).body.code).toBe('quota-reached');
    const { body } = await open(title);
    const unsigned = body.base.replace(/[^/]+\/$/, 'none/') + body.sections[0].path;
    expect((await home.product.fetch(unsigned, { as: reader })).status).toBe(429);
    expect((await home.product.fetch(unsigned, { as: null })).status).toBe(401);
  }
});

it('signs for one book, and only while the reader may see it', async () => {
  const reader = await home.newReader();
  const [crypt, tides] = [await open('Crypt', reader), await open('Tides', reader)];
  const borrowed = tides.body.base.replace(/[^/]+\/$/, crypt.body.base.split('/').at(-2) + '/');
  expect((await home.product.fetch(`${borrowed}one.xhtml`, { as: null })).status).toBe(401);
  expect((await crypt.part()).status).toBe(200);
  await home.setReader(reader, { scope: { barredTags: ['Horror'] } });
  expect([(await crypt.part()).status, (await open('Crypt', reader)).status]).toEqual([404, 404]);
});

it('never hands out a book’s own markup as a page', async () => {
  const { headers } = await (await open('Tides')).part('one.xhtml');
  expect([headers.get('content-type'), headers.get('content-disposition')]).toEqual([
    'application/octet-stream',
    'attachment',
  ]);
});

it('orders a comic’s pages, and says why a book cannot be read', async () => {
  const panels = await open('Panels');
  expect(Buffer.from(await (await panels.part()).arrayBuffer())).toEqual(coverImage());
  expect((await open('Locked')).body).toMatchObject({
    code: 'book-protected',
    detail: expect.stringContaining('DRM'),
  });
  expect((await open('Scans')).body.code).toBe('format-not-found');
});

it('does not mix the parts of two copies', async () => {
  const { part } = await open('Changing');
  home.calibre.edit(1, { formats: { epub: NOVEL_WITH_PREFACE } });
  expect((await part()).status).toBe(409);
});

it('has Read on the card of a book that can be read', async () => {
  const reader = await home.newReader();
  const cardOf = async (title: string) =>
    JSON.stringify(await reader.ask(`/start book_${(await open(title)).id}`));
  expect(await cardOf('Fable')).toContain(`https://books.example/books/${(await open('Fable')).id}/read`);
  expect(await cardOf('Scans')).not.toContain('/read"');
});
