import { Catalog } from '@anaquel/catalog';
import { WHOLE_CATALOG } from '@anaquel/contracts';
import { describe, expect, it } from 'vitest';
import { Favorites, Follows, History, Readings } from '../src';
import { FollowNews } from '../src/follows/follow-news';
import { ShelfStore } from '../src/shelf-store';
import { book, openShelves, reader } from './open-shelves';

const volume = (author: string, index: number, more = {}) =>
  book(`${author} ${index}`, author, { series: { name: 'Legacy', index }, ...more });

describe('the home page', () => {
  const sea = { tags: ['Whaling'] };
  const books = [
    book('The Harpoon', 'Olmo', sea),
    book('Baleen', 'Voss', sea),
    book('Ballenas', 'Abad', { ...sea, language: 'es' }),
    book('Whaling Logs, Volume 7', 'Sol', sea),
    book('U.S. Copyright Renewals, 1974', 'Office', sea),
    book('Index of the Works of Olmo', 'Clerk', sea),
    book('Soup', 'Paz', { tags: ['Cookery'] }),
    volume('Roe', 7, sea),
  ];

  it('never suggests a catalogue, an index or a stray volume', async () => {
    const { home, receive } = await openShelves(books);
    receive('WhalingLogsVolume7', 'epub', 2);
    expect(Object.keys(home())).toEqual(['new', 'random']);
    expect(home()['new']).toEqual(['Roe 7', 'Soup', 'Ballenas', 'Baleen', 'The Harpoon']);
    expect(home()['random']!.toSorted()).toEqual(['Baleen', 'Ballenas', 'Soup', 'The Harpoon']);
  });

  it('suggests from what this reader liked, in their languages, and no work that they have had', async () => {
    const { module, home, receive, add } = await openShelves(books);
    module.get(Favorites).set(reader(), 'TheHarpoon', true);
    expect(home()['for-you']).toEqual(['Baleen', 'Ballenas']);
    expect(home(reader({ readerId: 2 }))['for-you']).toBeUndefined();

    add([book('Baleen', 'Voss', { id: 'reprint' })]);
    receive('reprint');
    expect(home()['for-you']).toEqual(['Ballenas']);
    expect(home(reader({ readingLanguages: ['es'] }))).toEqual({
      ...{ 'for-you': ['Ballenas'], new: ['Ballenas'], random: ['Ballenas'] },
      favorites: ['The Harpoon'],
    });
  });

  it('is not empty for a library of magazines', async () => {
    const { home } = await openShelves([book('The Tide, No. 4', 'Various')]);
    expect(home()).toEqual({ new: ['The Tide, No. 4'] });
  });

  it('offers the next volume in the language being read', async () => {
    const { home, module } = await openShelves([
      volume('Olmo', 1),
      volume('Olmo', 2, { id: 'dos', title: 'Dos', language: 'es' }),
      volume('Olmo', 2),
    ]);
    module.get(Readings).change(1, { id: 'Olmo1' }, { status: 'read' });
    expect(home()['next-in-series']).toEqual(['Olmo 2']);
  });
});

it('keeps a book once in the history, with the format received last', async () => {
  const { module, receive } = await openShelves([book('Nets', 'Voss'), book('Tide', 'Voss')]);
  receive('Nets');
  receive('Tide');
  receive('Nets', 'pdf');
  const { items } = module.get(History).page(reader(), { limit: 10 });
  expect(items.map(({ book, format }) => `${book.title} ${format}`)).toEqual(['Nets pdf', 'Tide epub']);
});

describe('follows', () => {
  it("tell of a parted series' own books, and of all under its old id, within the scope", async () => {
    const { module, add } = await openShelves([volume('Olmo', 1), volume('Olmo', 2)]);
    const [follows, news] = [module.get(Follows), module.get(FollowNews)];
    const follow = (readerId: number) =>
      follows.add(reader({ readerId }), {
        kind: 'series',
        target: module.get(Catalog).book(WHOLE_CATALOG, 'Olmo1')!.series!.id,
      });
    follow(1);
    add([volume('Voss', 1), volume('Voss', 2)]);
    follow(2);
    add([volume('Olmo', 3), volume('Voss', 3, { tags: ['Adult'] })]);
    await news.record([{ bookId: 'Olmo3' }, { bookId: 'Voss3' }], () => news.passArrivals(2));

    const told = (caller: ReturnType<typeof reader>) =>
      news.for(caller.readerId, caller).books.map(({ title }) => title);
    expect(told(reader())).toEqual(['Olmo 3', 'Voss 3']);
    expect(told(reader({ scope: { ...WHOLE_CATALOG, barredTags: ['Adult'] } }))).toEqual(['Olmo 3']);
    expect(told(reader({ readerId: 2 }))).toEqual(['Olmo 3']);
    news.for(1, reader()).clear();
    expect([news.readersWaiting(), news.lastArrival()]).toEqual([[2], 2]);
  });

  it('go, with their news and the shelves, when a reader is forgotten', async () => {
    const { module, receive } = await openShelves([book('Nets', 'Voss')]);
    for (const readerId of [1, 2]) {
      module.get(Follows).add(reader({ readerId }), { kind: 'author', target: 'Voss' });
      receive('Nets', 'epub', readerId);
    }
    await module.get(FollowNews).record([{ bookId: 'Nets' }], () => undefined);
    for (const holder of [module.get(Follows), module.get(ShelfStore)]) holder.onForgetReader(1);
    expect(module.get(FollowNews).readersWaiting()).toEqual([2]);
    expect([1, 2].map((readerId) => module.get(History).has(readerId, 'Nets'))).toEqual([false, true]);
  });
});
