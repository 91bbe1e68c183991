import { execFile, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { coverImage } from '@anaquel/fixtures';
import { describe, expect, it } from 'vitest';
import type { FakeUser } from '../../src';
import { useHousehold } from './household';

const AWKWARD = '<b>Tom & "Jerry"</b> ]]> l\'été';
const ACQUISITION = 'http://opds-spec.org/acquisition';

const python = ['/usr/bin/python3', 'python3'].find(
  (path) => spawnSync(path, ['-c', 'import feedparser']).status === 0,
);
if (!python && process.env['CI'] === 'true') throw new Error('python3-feedparser is not installed.');
if (!python) console.warn('Skipping the OPDS client tests: python3-feedparser is not installed.');

const home = useHousehold([
  { title: 'Dune Messiah', authors: ['Frank Herbert'], series: 'Dune', seriesIndex: 2 },
  {
    title: 'Dune',
    authors: ['Frank Herbert'],
    series: 'Dune',
    seriesIndex: 1,
    tags: ['Deserts'],
    language: 'eng',
    description: '<p>Sand &amp; spice.</p>',
    cover: coverImage(),
    formats: { epub: 'the epub', pdf: 'the pdf' },
  },
  { title: AWKWARD, authors: ['<i>Hanna & Co'], tags: ['"Cats"'], description: 'a &lt; b \uffff' },
  { title: 'Dracula', authors: ['Bram Stoker'], tags: ['Horror'] },
  { title: 'Dracula', authors: ['Bram Stoker'], tags: ['Horror.Gothic'], publisher: 'Penguin' },
  ...Array.from({ length: 41 }, (_, index) => ({ title: `Almanac ${index}`, authors: ['Poor Richard'] })),
]);

const basic = (password: string) => `Basic ${btoa(`reader:${password}`)}`;

async function passwordOf(user: FakeUser) {
  await user.tap('Make a password', await user.ask('/opds'));
  return /Password: (\S+)/.exec((await user.chat.waitFor('Password:')).text)![1];
}

async function read(path: string, password: string) {
  const url = new URL(path, home.product.url).href;
  const client = join(import.meta.dirname, 'opds-client.py');
  const feed = JSON.parse((await promisify(execFile)(python!, [client, url, basic(password)])).stdout);
  expect(feed).toMatchObject({ status: 200, fault: null, version: 'atom10' });
  return feed;
}

const hrefOf = (owner: any, rel: string) => owner.links.find((link: any) => link.rel === rel)?.href;
const titlesOf = (feed: any) => feed.entries.map((entry: any) => entry.title);
const open = (feed: any, title: string, password: string) =>
  read(
    hrefOf(
      feed.entries.find((entry: any) => entry.title === title),
      'subsection',
    ),
    password,
  );
const get = (href: string, password: string) =>
  fetch(new URL(href, home.product.url), { headers: { authorization: basic(password) } });

describe.skipIf(!python)('OPDS, through feedparser', () => {
  it('leads from the root, through a series in reading order, to the file and the cover', async () => {
    const ana = await home.reader();
    const password = await passwordOf(ana);
    const root = await read('/opds/', password);
    expect(titlesOf(root)).toEqual([
      'New books',
      'Best known',
      'Favorites',
      'Authors',
      'Series',
      'Tags',
      'Reading',
      'Want to read',
      'Finished',
      'Lists',
    ]);

    const series = await open(await open(root, 'Series', password), 'Dune', password);
    expect(titlesOf(series)).toEqual(['Dune', 'Dune Messiah']);
    const [dune] = series.entries;
    expect(dune).toMatchObject({
      authors: ['Frank Herbert'],
      content: 'Dune, book 1\n\nSand & spice.',
      tags: ['Deserts'],
    });
    const files = dune.links.filter((link: any) => link.rel === ACQUISITION);
    expect(files.map((link: any) => [link.type, link.href.split('/').at(-1)]).slice(0, 2)).toEqual([
      ['application/epub+zip', 'Dune%20-%20Frank%20Herbert.epub'],
      ['application/pdf', 'Dune%20-%20Frank%20Herbert.pdf'],
    ]);

    const file = await get(files[0].href, password);
    expect([file.headers.get('content-type'), await file.text()]).toEqual([
      'application/epub+zip',
      'the epub',
    ]);
    const cover = await get(hrefOf(dune, 'http://opds-spec.org/image/thumbnail'), password);
    expect([cover.status, cover.headers.get('content-type')]).toEqual([200, 'image/jpeg']);
    await expect
      .poll(async () => (await home.product.get<any>('/api/history', ana)).items[0]?.book.title)
      .toBe('Dune');
  });

  it('pages through every book once', async () => {
    const password = await passwordOf(await home.reader());
    const titles = [];
    for (let next = '/opds/new'; next;) {
      const feed = await read(next, password);
      titles.push(...titlesOf(feed));
      next = hrefOf(feed, 'next');
    }
    expect([titles.length, new Set(titles).size]).toEqual([45, 45]);
  });

  it('shows a work once with a way to its editions, and tags as a tree', async () => {
    const password = await passwordOf(await home.reader());
    const horror = await open(await read('/opds/tags', password), 'Horror', password);
    expect(titlesOf(horror)).toEqual(['All of them', 'Gothic']);
    const [dracula, ...others] = (await open(horror, 'All of them', password)).entries;
    expect([dracula.content, others]).toEqual(['2 editions', []]);
    const editions = dracula.links.find((link: any) => link.href.includes('/editions/')).href;
    expect(titlesOf(await read(editions, password))).toEqual(['Dracula', 'Dracula']);
    expect(titlesOf(await read('/opds/search?q=dracula&editions=all', password))).toEqual([
      'Dracula',
      'Dracula',
    ]);
  });

  it('searches by the OpenSearch template, and keeps markup as text', async () => {
    const password = await passwordOf(await home.reader());
    const description = await (await get(hrefOf(await read('/opds', password), 'search'), password)).text();
    const template = /template="([^"]+)"/.exec(description)![1];
    const feed = await read(template.replace('{searchTerms}', encodeURIComponent('tom & <jerry>')), password);
    expect(feed.title).toBe('Results for “tom & <jerry>”');
    expect(feed.entries).toMatchObject([{ title: AWKWARD, authors: ['<i>Hanna & Co'], tags: ['"Cats"'] }]);
  });

  it("shows a reader's favourites, in their language, within their scope", async () => {
    const child = await home.reader(
      { scope: { barredTags: ['Horror', 'Horror.Gothic'] } },
      { language_code: 'es' },
    );
    const { password } = (await home.product.call<any>('POST', '/api/me/opds-password', { as: child })).body;
    await home.product.call('PUT', `/api/favorites/${await home.bookId('Dune Messiah')}`, { as: child });
    const root = await read('/opds', password);
    expect(titlesOf(await open(root, 'Favoritos', password))).toEqual(['Dune Messiah']);
    expect(titlesOf(await open(root, 'Autores', password))).not.toContainEqual(
      expect.stringContaining('Stoker'),
    );
    expect((await get(`/opds/books/${await home.bookId('Dracula')}/epub`, password)).status).toBe(404);
  });
});

describe('the OPDS password', () => {
  it("comes with the address, and with the owner's part when no device can use that", async () => {
    expect((await (await home.reader()).ask('/opds')).text).toMatch(
      /Address: http:\/\/127.0.0.1:\d+\/opds[^]*PUBLIC_URL/,
    );
  });

  it('is asked for with a Basic challenge, and opens nothing but the feeds', async () => {
    const anonymous = await home.product.fetch('/opds', { as: null });
    expect([anonymous.status, anonymous.headers.get('www-authenticate')]).toEqual([
      401,
      expect.stringMatching(/^Basic /),
    ]);
    const password = await passwordOf(await home.reader());
    expect((await get('/opds', password.toUpperCase().replaceAll('-', ''))).status).toBe(200);
    expect((await get('/api/me', password)).status).toBe(401);
  });

  it('ends with a new one, with revoking and with a block', async () => {
    const ana = await home.reader();
    const first = await passwordOf(ana);
    const renew = async () =>
      (await home.product.call<any>('POST', '/api/me/opds-password', { as: ana })).body.password;
    const second = await renew();
    expect([(await get('/opds', first)).status, (await get('/opds', second)).status]).toEqual([401, 200]);
    await ana.tap('Revoke my password');
    expect((await get('/opds', second)).status).toBe(401);
    const third = await renew();
    await home.grant(ana, { role: 'blocked' });
    expect((await get('/opds', third)).status).toBe(403);
  });

  it('counts downloads against the daily quota', async () => {
    const password = await passwordOf(await home.reader({ dailyQuota: 1 }));
    const download = async (title: string) =>
      (await get(`/opds/books/${await home.bookId(title)}/epub`, password)).status;
    expect([await download('Dracula'), await download('Dune Messiah')]).toEqual([200, 429]);
  });
});
