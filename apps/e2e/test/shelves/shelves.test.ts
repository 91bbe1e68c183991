import { describe, expect, it } from 'vitest';
import type { FakeUser } from '../../src';
import { useHousehold } from '../devices/household';

const home = useHousehold([
  ...[1, 2, 3].map((index) => ({
    title: `Barsoom ${'I'.repeat(index)}`,
    series: 'Barsoom',
    seriesIndex: index,
  })),
  ...Array.from({ length: 20 }, (_, index) => ({
    title: `Almanac ${100 + index}`,
    tags: [index % 2 ? 'Odd' : 'Even'],
  })),
]);

async function shelvesOf(user: FakeUser) {
  const { shelves } = await home.product.get<any>('/api/home', user);
  return Object.fromEntries(
    shelves.map(({ kind, items }: any) => [kind, items.map((item: any) => item.title)]),
  );
}

async function favoritesOf(user: FakeUser) {
  const titles = [];
  for (let cursor = ''; cursor !== null;) {
    const page = await home.product.get<any>(`/api/favorites?limit=3&cursor=${cursor}`, user);
    titles.push(...page.items.map((item: any) => item.title));
    cursor = page.nextCursor;
  }
  return titles;
}

describe('shelves', () => {
  it('pages favourites latest first, and keeps those that a scope hides for a while', async () => {
    const ana = await home.reader();
    const titles = Array.from({ length: 8 }, (_, index) => `Almanac ${100 + index}`);
    for (const title of [...titles, titles[0]]) {
      await home.product.call('PUT', `/api/favorites/${await home.bookId(title)}`, { as: ana });
    }
    expect(await favoritesOf(ana)).toEqual(titles.toReversed());

    await home.grant(ana, { scope: { barredTags: ['Odd'] } });
    expect(await favoritesOf(ana)).toEqual(['Almanac 106', 'Almanac 104', 'Almanac 102', 'Almanac 100']);
    await home.grant(ana, { scope: {} });
    await home.product.call('DELETE', `/api/favorites/${await home.bookId(titles[0])}`, { as: ana });
    expect(await favoritesOf(ana)).toEqual(titles.slice(1).toReversed());
    expect(await favoritesOf(await home.reader())).toEqual([]);
  });

  it('refuses an unknown book and a foreign cursor', async () => {
    expect((await home.product.call('PUT', '/api/favorites/nothing')).body).toMatchObject({
      code: 'book-not-found',
    });
    expect((await home.product.call('GET', '/api/history?cursor=x')).body).toMatchObject({
      code: 'invalid-cursor',
    });
  });

  it('offers the book after the furthest one finished, and keeps the random shelf steady', async () => {
    const ana = await home.reader();
    const before = await shelvesOf(ana);
    expect(Object.keys(before)).toEqual(['new', 'random']);

    const { items } = await home.product.get<any>('/api/books?series=Barsoom');
    for (const [count, book] of [items[1], items[0]].entries()) {
      await home.product.call('POST', '/api/deliveries', { as: ana, body: { bookId: book.id } });
      await ana.chat.waitForDocument(count + 1);
    }
    await expect
      .poll(async () =>
        (await home.product.get<any>('/api/history', ana)).items.map((item: any) => item.book.title),
      )
      .toEqual(['Barsoom I', 'Barsoom II']);
    expect(await shelvesOf(ana)).not.toHaveProperty('next-in-series');
    for (const { id } of [items[1], items[0]])
      await home.product.call('PUT', `/api/books/${id}/reading`, { as: ana, body: { status: 'read' } });
    const after = await shelvesOf(ana);
    expect(after['next-in-series']).toEqual(['Barsoom III']);
    expect(after['popular'].toSorted()).toEqual(['Barsoom I', 'Barsoom II']);
    expect(after['random']).toEqual(before['random']);
  });

  it('shows others a book as popular only from its third delivery', async () => {
    const [id, onlooker] = [await home.bookId('Almanac 119'), await home.reader()];
    const seen = [];
    for (let count = 0; count < 3; count++) {
      await home.product.call('GET', `/api/books/${id}/files/epub`, { as: await home.reader() });
      seen.push((await shelvesOf(onlooker))['popular']);
    }
    expect(seen).toEqual([undefined, undefined, ['Almanac 119']]);
  });
});
