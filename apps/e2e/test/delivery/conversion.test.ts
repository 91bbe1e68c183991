import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { BookDetail } from '@anaquel/contracts';
import { coverImage, epub, fb2, mobi } from '@anaquel/fixtures';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { sha256, Stage } from './stage';

const OWN_EPUB = epub({ title: 'untitled-2' });
const COVER = coverImage();
const books = [
  {
    title: 'Mended',
    authors: ['Ana Olmo'],
    cover: COVER,
    formats: { fb2: fb2({ title: 'mended_v2', padding: 99 }) },
  },
  { title: 'Own', formats: { epub: OWN_EPUB } },
  { title: 'Locked', formats: { mobi: mobi({ title: 'Locked', drm: true }) } },
  { title: 'Rubbish', formats: { mobi: 'not a book' } },
  ...[1, 2].map((part) => ({
    ...{ title: `Part ${part}`, series: 'Saga', seriesIndex: part },
    formats: part === 1 ? { mobi: mobi({ title: 'Part' }) } : { djvu: 'pages' },
  })),
];

describe('conversion', () => {
  const stage = new Stage(books, { env: { TELEGRAM_MESSAGES_PER_SECOND: '1000' } });
  const pathOf = (title: string, format: string) => `/api/books/${stage.id(title)}/files/${format}`;
  const download = async (title: string, format: string) =>
    Buffer.from(await (await stage.product.fetch(pathOf(title, format))).arrayBuffer());
  const cache = () => join(stage.product.dataDir, 'conversions');
  async function preferring(preferredFormat: string) {
    const as = stage.telegram.user();
    await stage.product.call('PATCH', '/api/me', { as, body: { preferredFormat } });
    return as;
  }

  it("is offered apart from the library's own formats, which stay byte for byte", async () => {
    const { formats, conversions } = await stage.product.get<BookDetail>(`/api/books/${stage.id('Mended')}`);
    expect([formats, conversions.slice(0, 2)]).toMatchObject([[{ format: 'fb2' }], ['epub', 'kepub']]);
    expect(await download('Own', 'epub')).toEqual(OWN_EPUB);
    expect((await stage.product.fetch(pathOf('Part 2', 'epub'))).status).toBe(404);
  });

  it("makes one file for all who ask, with the catalogue's title and cover", async () => {
    const copies = await Promise.all(Array.from({ length: 10 }, () => download('Mended', 'epub')));
    expect([new Set(copies.map(sha256)).size, readdirSync(cache()).length]).toEqual([1, 1]);
    const entries = Object.entries(unzipSync(copies[0]!));
    expect(strFromU8(entries.find(([name]) => name.endsWith('.opf'))![1])).toMatch(/>Mended<[^]*>Ana Olmo</);
    expect(entries.some(([, bytes]) => COVER.equals(bytes))).toBe(true);
  });

  it('gives the preferred format in the chat, and the same bytes and file_id once the cache is deleted', async () => {
    const [ana, bea] = [await preferring('kepub'), await preferring('kepub')];
    await stage.settled(await stage.ask(ana, 'Mended'));
    rmSync(cache(), { recursive: true });
    await stage.settled(await stage.ask(bea, 'Mended'));
    const document = {
      name: 'Mended - Ana Olmo.kepub.epub',
      sha256: sha256(await download('Mended', 'kepub')),
    };
    expect([ana, bea].flatMap((reader) => stage.received(reader))).toMatchObject([
      { ...document, uploaded: true },
      { ...document, uploaded: false },
    ]);
  });

  it('converts what it can of a series', async () => {
    const ana = await preferring('epub');
    const { series } = await stage.product.get<BookDetail>(`/api/books/${stage.id('Part 1')}`);
    await stage.product.call('POST', `/api/series/${series!.id}/delivery`, { as: ana, body: {} });
    await stage.idle();
    expect(stage.received(ana).map(({ name }) => name.split('.').at(-1))).toEqual(['epub', 'djvu']);
  });

  it('says why a book cannot be converted, charges nothing, and offers the original', async () => {
    const ana = await stage.readerWith({ dailyQuota: 1 });
    expect(await stage.product.call('POST', `${pathOf('Rubbish', 'epub')}/link`, { as: ana })).toMatchObject({
      status: 422,
      body: {
        code: 'conversion-failed',
        detail: expect.stringMatching(/damaged.*\nYou can still get it as MOBI/),
      },
    });
    await stage.ask(ana, 'Locked', 'epub');
    await ana.tap(/MOBI/, await ana.chat.waitFor('“Locked” is copy-protected (DRM)'));
    await ana.chat.waitForDocument();
    expect(stage.received(ana)).toMatchObject([{ name: expect.stringMatching(/\.mobi$/) }]);
  });
});
