import { type Scope, WHOLE_CATALOG } from '@anaquel/contracts';
import { expect, onTestFinished, test } from 'vitest';
import type { BookRecord, NameQuery } from '../src';
import { openCatalog, record, write } from './test-catalog';

async function open(books: BookRecord[]) {
  const library = await openCatalog(books);
  onTestFinished(() => library.close());
  return library;
}

test('numbers in titles sort as numbers, even at the end of a long title', async () => {
  const long = 'The Clockmaker of the Northern Isles and His Many Apprentices, Volume';
  const expected = [
    ...['1', '02', '10', '11'].map((number) => `Moss Valley ${number}`),
    ...[2, 9, 10].map((number) => `${long} ${number}`),
  ];
  const { titles } = await open(expected.toReversed().map((title) => record(title)));
  expect(titles('', { sort: 'title' })).toEqual(expected);
});

test('authors sort by surname, as their library says or else as Calibre would', async () => {
  const garcia = record('A', { authors: ['Gabriel García Márquez'] });
  const { catalog, writer, all } = await open([
    garcia,
    record('B', { authors: ['Adam Voss Jr.', 'Zoe Abad', 'Homer', 'Lara, Eva'] }),
  ]);
  const sorted = async () =>
    (
      await all((cursor) => catalog.names(WHOLE_CATALOG, 'author', { sort: 'surname', limit: 2, cursor }))
    ).map(({ sortName }) => sortName);
  expect(await sorted()).toEqual([
    'Abad, Zoe',
    'Homer',
    'Lara, Eva',
    'Márquez, Gabriel García',
    'Voss, Adam Jr.',
  ]);
  write(writer, [{ ...garcia, authorSorts: { 'Gabriel García Márquez': 'García Márquez, Gabriel' } }]);
  writer.reindex();
  expect((await sorted()).slice(0, 3)).toEqual(['Abad, Zoe', 'García Márquez, Gabriel', 'Homer']);
});

test('browsing keeps to the reading languages, and a search hides nothing', async () => {
  const { catalog, titles } = await open([
    record('Sea one', { language: 'en', authors: ['Voss'] }),
    record('Sea two', { language: 'es-MX', authors: ['Olmo'] }),
    record('Sea three', { language: 'en', otherLanguages: ['es'] }),
    record('Sea four'),
  ]);
  const preferences = { readingLanguages: ['es'], preferredFormat: null, locale: 'en' };
  expect(titles('', { preferences })).toEqual(['Sea four', 'Sea three', 'Sea two']);
  expect(catalog.books(WHOLE_CATALOG, { preferences }).keptToLanguages).toBe(true);
  expect((await catalog.names(WHOLE_CATALOG, 'author', { preferences })).items).toMatchObject([
    { name: 'Olmo' },
  ]);
  expect(titles('', { preferences, language: 'all' })).toHaveLength(4);
  expect(titles('', { preferences, language: 'en' })).toEqual(['Sea three', 'Sea one']);
  expect(titles('', { preferences, author: 'Voss' })).toEqual(['Sea one']);
  expect(titles('sea', { preferences })).toHaveLength(4);
  expect(titles('lang:es')).toEqual(['Sea three', 'Sea two']);
});

test('a seed fixes a random order', async () => {
  const { titles } = await open(
    Array.from({ length: 50 }, (_, at) =>
      record(`Book ${at}`, { id: (at * 7919).toString(36).split('').reverse().join('') }),
    ),
  );
  const orders = ['a', 'a', 'b', 'c', 'd'].map((seed) => titles('', { sort: 'random', seed }).join());
  expect(orders[0]).toBe(orders[1]);
  expect(new Set(orders).size).toBeGreaterThan(1);
});

test('a tag includes those below it, but allows none of them', async () => {
  const tagged = [
    ['Fantasy'],
    ['Fantasy.Epic', 'Fantasy'],
    ['Fantasy.Epic.Old'],
    ['Fantasy.Urban'],
    ['Crime.Noir'],
    ['U.S. history'],
    ['Web 2.0'],
  ];
  const { catalog, titles, all } = await open(tagged.map((tags) => record(tags[0]!, { tags })));
  const level = async (query: NameQuery, scope: Scope = WHOLE_CATALOG) =>
    (await all((cursor) => catalog.names(scope, 'tag', { tree: true, limit: 1, cursor, ...query }))).map(
      ({ label, books, hasChildren }) => `${label} ${books}${hasChildren ? '+' : ''}`,
    );
  expect(await level({})).toEqual(['Crime 1+', 'Fantasy 4+', 'U.S. history 1', 'Web 2.0 1']);
  expect(await level({ parent: 'Fantasy', sort: 'books' })).toEqual(['Epic 2+', 'Urban 1']);
  expect(await level({ q: 'noir' })).toEqual(['Noir 1']);
  expect(titles('', { tag: 'Fantasy.Epic' })).toEqual(['Fantasy.Epic.Old', 'Fantasy.Epic']);
  expect(catalog.name(WHOLE_CATALOG, 'tag', 'Fantasy.Epic')).toMatchObject({
    books: 2,
    parent: { name: 'Fantasy' },
  });

  const allowed = { ...WHOLE_CATALOG, allowedTags: ['Fantasy'] };
  expect(titles('', { tag: 'Fantasy' }, allowed)).toEqual(['Fantasy.Epic', 'Fantasy']);
  expect([await level({}, allowed), await level({ parent: 'Fantasy' }, allowed)]).toEqual([
    ['Fantasy 2+'],
    ['Epic 1'],
  ]);
  expect(titles('', {}, { ...WHOLE_CATALOG, barredTags: ['Fantasy', 'Crime', 'Web 2'] })).toEqual([
    'U.S. history',
  ]);
});

test('a custom column is shown and searched only while the owner says so', async () => {
  const values = [
    { name: 'Original title', value: 'Vinterfærgen' },
    { name: 'Notes', value: 'lent to Ignacio' },
  ];
  const [book, elsewhere] = [
    record('Winter Ferry', { columns: values }),
    record('Nets', { columns: values, libraryId: 'other' }),
  ];
  const { catalog, columns, curation, writer, titles } = await open([book, elsewhere]);
  const seen = () => [
    catalog.book(WHOLE_CATALOG, book.id)?.columns,
    titles('vinterfaergen'),
    titles('ignacio'),
  ];
  const choose = (shown: boolean) => {
    columns.set(
      curation
        .customColumns()
        .find(({ name, library }) => name === 'Original title' && library === 'The main shelf')!.id,
      shown,
    );
    writer.searchColumns([...columns.ids()]);
  };
  expect(seen()).toEqual([[], [], []]);
  choose(true);
  write(writer, [book]);
  expect(seen()).toEqual([[values[0]], ['Winter Ferry'], []]);
  choose(false);
  expect(seen()).toEqual([[], [], []]);
});
