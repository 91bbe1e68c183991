import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import type { FakeUser } from '../../src';
import { useHousehold } from '../devices/household';
import { BOOKS } from './books';

const home = useHousehold(BOOKS, { PUBLIC_URL: 'https://books.example.org' });

async function put(as: FakeUser, title: string, body: object, what = 'reading') {
  const path = `/api/books/${await home.bookId(title)}/${what}`;
  return (await home.product.call<any>('PUT', path, { as, body })).body;
}
const shelf = async (as: FakeUser, status: string) =>
  (await home.product.get<any>(`/api/reading?status=${status}`, as)).items.map(({ book }: any) => book.title);
const homeOf = async (as: FakeUser) => (await home.product.get<any>('/api/home', as)).shelves;
const highlight = { kind: 'highlight', place: { format: 'epub', section: 1 }, progress: 0.3, chapter: 'Two' };

describe('the place', () => {
  it('is not undone by a stale page, and goes back once that page has been told', async () => {
    const ana = await home.reader();
    await put(ana, 'Flood', { progress: 0.7, deviceId: 'phone', device: 'iPhone', baseRevision: 0 });
    const stale = await put(ana, 'Flood', { progress: 0.2, deviceId: 'laptop', baseRevision: 0 });
    expect(stale).toMatchObject({ conflict: true, progress: 0.7, device: 'iPhone' });
    const chosen = await put(ana, 'Flood', {
      progress: 0.2,
      deviceId: 'laptop',
      baseRevision: stale.revision,
    });
    expect([chosen.progress, chosen.conflict]).toEqual([0.2, undefined]);
    expect((await put(ana, 'Flood', { progress: 0.1, deviceId: 'laptop', baseRevision: 0 })).progress).toBe(
      0.1,
    );
  });

  it.each([{ progress: 2 }, { status: 'lost' }, { stars: 6 }, { finishedAt: '2999-01-01T00:00:00Z' }])(
    'refuses %j',
    async (body) => expect((await put(home.owner, 'Flood', body)).code).toBe('invalid-request'),
  );
});

describe('the shelves', () => {
  it('follow reading, and the series goes on from a finished book', async () => {
    const ana = await home.reader();
    expect((await put(ana, 'Ebb', { status: 'want' })).wantedAt).not.toBeNull();
    expect(await put(ana, 'Ebb', { progress: 0.4 })).toMatchObject({ status: 'reading', nextInSeries: null });
    const [first] = await homeOf(ana);
    expect([first.kind, Object.values(first.progress)]).toEqual(['continue-reading', [0.4]]);

    expect(await put(ana, 'Ebb', { progress: 1 })).toMatchObject({
      status: 'read',
      nextInSeries: { title: 'Flood' },
    });
    expect((await homeOf(ana))[0]).toMatchObject({ kind: 'next-in-series', items: [{ title: 'Flood' }] });
    expect(await put(ana, 'Ebb', { status: 'reading' })).toMatchObject({ progress: 0, finishedAt: null });
    await put(ana, 'Ebb', { status: 'read' });
    expect((await put(ana, 'Ebb', { progress: 0.1 })).status).toBe('read');

    for (const title of ['Charts', 'Flood'])
      await put(ana, title, { status: 'read', finishedAt: '2020-05-01T12:00:00Z' });
    expect(await shelf(ana, 'read')).toEqual(['Ebb: Salt & Foam', 'Flood', 'Charts']);
    expect(await shelf(await home.reader(), 'read')).toEqual([]);
    for (const path of ['/opds/shelves/read', '/ink?list=shelves&id=read'])
      expect(await home.product.get(path, ana)).toMatch(/Finished[^]*Ebb[^]*Flood[^]*Charts/);
  });

  it("show the members' average once there are three", async () => {
    const averages = [];
    for (const stars of [5, 4, 4])
      averages.push((await put(await home.reader(), 'Charts', { stars })).members);
    expect(averages).toEqual([null, null, { stars: 4.3, ratings: 3 }]);
  });

  it('are kept by hand in the chat', async () => {
    const ana = await home.reader();
    await ana.ask('Ebb salt foam');
    await ana.tap(/Shelf and rating/);
    await ana.tap('Finished');
    await ana.tap('☆ 4');
    await expect
      .poll(() => ana.chat.last!.labels)
      .toEqual(expect.arrayContaining(['✓ Finished', '★ 4', 'Read next: Flood']));
    await put(ana, 'Flood', { progress: 0.25 });
    const list = await ana.ask('/reading');
    expect(list.text).toMatch(/1\. Flood[^]*25% read/);
    expect(JSON.stringify(list.buttons[0])).toContain(`/books/${await home.bookId('Flood')}/read`);
    await ana.tap(/Finished/, list);
    await expect.poll(() => ana.chat.last!.text).toMatch(/Ebb[^]*★★★★[^]*Finished on/);
    await ana.tap(/Export/);
    const { books } = JSON.parse(String((await ana.chat.waitForDocument()).bytes));
    expect(books).toContainEqual(
      expect.objectContaining({ title: 'Ebb: Salt & Foam', status: 'read', stars: 4 }),
    );
  });
});

describe('marks', () => {
  it('are saved once, and leave as Markdown in which words stay words', async () => {
    const [ana, id] = [await home.reader(), await home.bookId('Flood')];
    await put(ana, 'Flood', { ...highlight, text: 'first' }, 'marks/a');
    await put(ana, 'Flood', { ...highlight, text: 'The <b>tide</b>\nturns', note: '# [mine](x)' }, 'marks/a');
    await put(ana, 'Flood', { ...highlight, kind: 'bookmark', progress: 0.1, chapter: 'One' }, 'marks/b');
    const expected =
      '# Flood\n\nMarta Olmo\n\n## One\n\n*Bookmark · 10%*\n\n## Two\n\n*Highlight · 30%*\n\n' +
      '> The \\<b\\>tide\\</b\\>\n> turns\n\n\\# \\[mine\\](x)\n';
    const link = await home.product.call<any>('POST', `/api/books/${id}/notes/link`, { as: ana });
    expect(await home.product.get(link.body.url, null)).toBe(expected);
    await home.product.call('POST', `/api/books/${id}/notes/delivery`, { as: ana });
    expect(String((await ana.chat.waitForDocument()).bytes)).toBe(expected);

    await home.product.call('DELETE', `/api/books/${id}/marks/b`, { as: home.owner });
    await home.product.call('DELETE', `/api/books/${id}/marks/a`, { as: ana });
    expect((await home.product.get<any>(`/api/books/${id}/marks`, ana)).items).toMatchObject([{ id: 'b' }]);
    expect((await home.product.get<any>(`/api/books/${id}/marks`, home.owner)).items).toEqual([]);
  });

  it('are exported when their book has gone, but not while it is barred', async () => {
    const ana = await home.reader();
    for (const title of ['Ebb', 'Sotavento']) await put(ana, title, { ...highlight, note: title }, 'marks/a');
    await home.grant(ana, { scope: { barredTags: ['Sea'] } });
    home.library.remove(3);
    await home.product.scan();
    const { books } = await home.product.get<any>('/api/reading/export', ana);
    expect(books).toMatchObject([{ title: null, marks: [{ note: 'Sotavento' }] }]);
  });
});

it('goes with /forget, all of it', async () => {
  const ana = await home.reader();
  await put(ana, 'Flood', { progress: 0.5 });
  await put(ana, 'Flood', highlight, 'marks/a');
  await home.product.get(`/api/books/${await home.bookId('Flood')}/files/epub`, ana);
  const body = { document: 'd', progress: '1', percentage: 0.1, device: 'Kobo' };
  await home.product.call('PUT', '/kosync/syncs/progress', { as: ana, body });
  const tables = ['readings', 'marks', 'kosync_names', 'kosync_documents'];
  const holding = () => {
    const db = new Database(join(home.product.dataDir, 'state.db'), { readonly: true });
    const found = tables.filter((table) =>
      db.prepare(`SELECT 1 FROM ${table} WHERE readerId = ?`).get(ana.id),
    );
    db.close();
    return found;
  };
  await expect.poll(holding).toEqual(tables);
  await ana.ask('/forget');
  await ana.tap('Erase my data');
  await expect.poll(holding).toEqual([]);
});
