import { spawnSync } from 'node:child_process';
import { renameSync, rmSync } from 'node:fs';
import type { DownloadLink } from '@anaquel/contracts';
import { describe, expect, it } from 'vitest';
import type { FakeUser } from '../../src';
import { bookOf, bytesOf, Stage } from './stage';

const TITLE = 'Años 100% 書';
const books = [
  bookOf(TITLE, 5000, { authors: ['Ana'] }),
  bookOf('Barred', 10, { tags: ['Adult'] }),
  bookOf('Page', 0, { formats: { html: '<script>alert(1)</script>' } }),
  bookOf('Atlas', 30_000_000),
  ...['Emma', 'Dune', 'Kim', 'Lost'].map((title) => bookOf(title)),
];

const openFiles = (pid: number) => spawnSync('ls', ['-l', `/proc/${pid}/fd`]).stdout.toString();

describe('downloads', () => {
  const stage = new Stage(books);
  const pathOf = (title: string, format = 'epub') => `/api/books/${stage.id(title)}/files/${format}`;
  const download = (title: string, as?: FakeUser, headers = {}, method = 'GET') =>
    stage.product.call<any>(method, pathOf(title), { as, headers });

  it('serves the bytes under a name made from the metadata', async () => {
    const response = await stage.product.fetch(pathOf(TITLE, 'EPUB'));
    expect(Buffer.from(await response.arrayBuffer())).toEqual(bytesOf(TITLE, 5000));
    expect(response.headers.get('content-type')).toBe('application/epub+zip');
    expect(decodeURIComponent(response.headers.get('content-disposition')!.split("UTF-8''")[1]!)).toBe(
      `${TITLE} - Ana.epub`,
    );
    const page = await stage.product.fetch(pathOf('Page', 'html'));
    expect(page.headers.get('content-type')).toBe('application/octet-stream');
  });

  it('answers ranges, conditions and HEAD', async () => {
    const part = await download('Emma', undefined, { range: 'bytes=5-8' });
    expect([part.status, part.body, part.headers.get('content-range')]).toEqual([
      206,
      'Emma',
      'bytes 5-8/2000',
    ]);
    const stale = await download('Emma', undefined, { range: 'bytes=5-8', 'if-range': '"other"' });
    expect([stale.status, stale.body.length]).toEqual([200, 2000]);
    const beyond = await download('Emma', undefined, { range: 'bytes=9000-' });
    expect([beyond.status, beyond.headers.get('content-range')]).toEqual([416, 'bytes */2000']);
    const head = await download('Emma', undefined, {}, 'HEAD');
    expect([head.status, head.headers.get('content-length')]).toEqual([200, '2000']);
  });

  it('signs a link for that file alone', async () => {
    const as = stage.telegram.user();
    const { body } = await stage.product.call<DownloadLink>('POST', `${pathOf('Emma')}/link`, { as });
    const statusOf = async (url: string) => (await stage.product.call('GET', url, { as: null })).status;
    expect(body.fileName).toMatch(/^Emma.*\.epub$/);
    expect(await statusOf(body.url)).toBe(200);
    expect(await statusOf(body.url.replace(stage.id('Emma'), stage.id('Dune')))).toBe(401);
    expect(await statusOf(pathOf('Emma'))).toBe(401);
  });

  it('keeps a barred book from its reader, and a delivery from other readers', async () => {
    const child = await stage.readerWith({ scope: { barredTags: ['Adult'] } });
    expect((await download('Barred', child)).body.code).toBe('book-not-found');
    expect((await stage.request(child, 'Barred')).body.code).toBe('book-not-found');
    expect((await stage.request(child, 'Emma', 'djvu')).body.code).toBe('format-not-found');
    const id = await stage.ask(stage.telegram.user(), 'Emma');
    expect((await stage.product.call('GET', `/api/deliveries/${id}`, { as: child })).status).toBe(404);
  });

  it('counts books sent and downloaded against one quota, and repeats against none', async () => {
    const ana = await stage.readerWith({ dailyQuota: 2 });
    await stage.ask(ana, 'Dune');
    await download('Kim', ana, {}, 'HEAD');
    for (const range of ['bytes=0-9', 'bytes=10-', 'bytes=0-']) {
      expect((await download('Emma', ana, { range })).status).toBe(206);
    }
    const refusal = { status: 429, body: { code: 'quota-reached' } };
    expect(await download('Kim', ana, { range: 'bytes=1-' })).toMatchObject(refusal);
    expect(await stage.product.call('POST', `${pathOf('Kim')}/link`, { as: ana })).toMatchObject(refusal);
    expect(await stage.request(ana, 'Kim')).toMatchObject(refusal);
    const { items } = await stage.product.get<any>(`/api/admin/deliveries?readerId=${ana.id}`);
    expect(items).toMatchObject([{ destination: 'download' }, { destination: 'chat' }]);
  });

  it('lets no more than the quota through when downloads start together', async () => {
    const ana = await stage.readerWith({ dailyQuota: 1 });
    const answers = await Promise.all(['Emma', 'Dune', 'Kim'].map((title) => download(title, ana)));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 429, 429]);
  });

  it('bounds the downloads that a reader holds open, and cuts them off once the reader is blocked', async () => {
    const as = await stage.readerWith({ role: 'reader' });
    const stalled = await Promise.all(
      Array.from({ length: 20 }, () => stage.product.fetch(pathOf('Atlas'), { as })),
    );
    expect(stalled.filter(({ status }) => status === 429)).toHaveLength(4);
    expect((await download('Kim')).status).toBe(200);
    const block = (role: string) =>
      stage.product.call('PUT', `/api/admin/readers/${as.id}`, { body: { role } });
    await block('blocked');
    if (process.platform === 'linux')
      await expect.poll(() => openFiles(stage.product.pid)).not.toMatch(/\.epub/);
    await block('reader');
    await expect.poll(async () => (await download('Kim', as)).status).toBe(200);
  });

  it('works without a bot, and says why a file cannot be had', async () => {
    await stage.product.restart({ TELEGRAM_BOT_TOKEN: undefined });
    expect((await download('Kim')).status).toBe(200);
    const body = { bookId: stage.id('Kim') };
    expect((await stage.product.call('POST', '/api/deliveries', { body })).status).toBe(409);

    rmSync(stage.library.fileOf(stage.number('Lost'), 'epub'));
    expect(await download('Lost')).toMatchObject({ status: 404, body: { code: 'file-unreadable' } });
    renameSync(stage.library.root, `${stage.library.root}.away`);
    await stage.product.scan();
    expect(await download('Kim')).toMatchObject({ status: 503, body: { code: 'library-offline' } });
  });
});
