import { WHOLE_CATALOG } from '@anaquel/contracts';
import { expect, onTestFinished, test } from 'vitest';
import { type BookRecord, nameId } from '../src';
import { openCatalog, record, write } from './test-catalog';

const volumes = (authors: string, numbers: number[], more: Partial<BookRecord> = {}) =>
  numbers.map((index) =>
    record(`${more.language ?? authors} ${index}`, {
      authors: authors.split(' & '),
      series: { name: 'Legacy', index },
      ...more,
    }),
  );
const reads = (...readingLanguages: string[]) => ({ readingLanguages, preferredFormat: null, locale: 'de' });
const titlesOf = (books: { title: string }[]) => books.map(({ title }) => title);

async function open(...books: BookRecord[][]) {
  const library = await openCatalog(books.flat());
  onTestFinished(() => library.close());
  return { ...library, series: async () => (await library.catalog.names(WHOLE_CATALOG, 'series', {})).items };
}

test('unrelated series of one name are parted, and every id keeps working', async () => {
  const [olmo, voss] = [volumes('Olmo', [1, 2, 3]), volumes('Voss', [1, 2])];
  const { catalog, writer, series, titles } = await open(olmo, voss);
  const parts = (await series()).sort((a, b) => b.books - a.books);
  expect(parts).toMatchObject([
    { name: 'Legacy', by: 'Olmo', books: 3 },
    { name: 'Legacy', by: 'Voss', books: 2 },
  ]);
  const { id } = parts[0]!;
  expect(catalog.name(WHOLE_CATALOG, 'series', id)).toEqual(parts[0]);
  expect(titlesOf(catalog.seriesBooks(WHOLE_CATALOG, id, 10))).toEqual(titlesOf(olmo));
  expect(catalog.nextInSeries(WHOLE_CATALOG, catalog.book(WHOLE_CATALOG, voss[1]!.id)!)).toBeNull();
  expect((await catalog.names(WHOLE_CATALOG, 'series', { author: 'Voss' })).items).toEqual([parts[1]]);

  expect(catalog.name(WHOLE_CATALOG, 'series', nameId('Legacy'))).toEqual({
    id: nameId('Legacy'),
    name: 'Legacy',
    books: 5,
  });
  expect(titlesOf(catalog.seriesBooks(WHOLE_CATALOG, nameId('Legacy'), 10)).join()).toMatch(
    /Olmo 1,Olmo 2,Olmo 3/,
  );

  write(writer, [{ ...olmo[1]!, year: 2000 }]);
  writer.finish();
  expect(titles('', { series: id })).toEqual(titlesOf(olmo));
  writer.markMissing(voss.map((book) => book.id));
  writer.finish();
  expect(await series()).toEqual([{ id: nameId('Legacy'), name: 'Legacy', books: 3 }]);
  expect(titles('', { series: id, from: 2 })).toEqual(['Olmo 2', 'Olmo 3']);
});

test('a series by many hands stays whole beside an unrelated one', async () => {
  const { series } = await open(volumes('Olmo', [1, 2, 3]), volumes('Voss', [1, 3, 4]), volumes('Abad', [2]));
  expect((await series()).map(({ by, books }) => `${by} ${books}`).sort()).toEqual(['Olmo 3', 'Voss 4']);
});

test.each([
  ['by many hands', [volumes('Olmo', [1, 4]), volumes('Voss', [2]), volumes('Abad', [3, 5])]],
  [
    'by many hands, with a number given twice',
    [volumes('Olmo', [1]), volumes('Voss', [2]), volumes('Abad', [2])],
  ],
  ['with a co-author', [volumes('Olmo', [1, 2]), volumes('Voss & Olmo', [1, 2])]],
  ['under two spellings of a name', [volumes('Marta Olmo', [1, 2]), volumes('Olmo, M.', [1, 2])]],
  ['that nobody has numbered', [volumes('Olmo', [1]), volumes('Voss', [1]), volumes('Abad', [1])]],
])('a series %s stays one', async (_, books) => {
  expect(await (await open(...books)).series()).toMatchObject([{ id: nameId('Legacy') }]);
});

test('a series is sent, and read on, in one language', async () => {
  const [english, spanish] = [
    volumes('Olmo', [1, 2, 4], { language: 'en' }),
    volumes('Olmo', [1, 2, 3, 4], { language: 'es' }),
  ];
  const { catalog } = await open(english, spanish, volumes('Olmo', [1], { language: 'en' }));
  const sent = (...languages: string[]) =>
    titlesOf(catalog.seriesBooks(WHOLE_CATALOG, nameId('Legacy'), 10, reads(...languages)));
  expect(sent()).toEqual(titlesOf(spanish));
  expect(sent('en')).toEqual(titlesOf(english));
  expect(sent('en', 'es')).toEqual(['en 1', 'en 2', 'es 3', 'en 4']);

  const after = ({ id }: BookRecord, ...languages: string[]) =>
    catalog.nextInSeries(WHOLE_CATALOG, catalog.book(WHOLE_CATALOG, id)!, reads(...languages))?.title;
  expect([after(english[0]!), after(english[1]!), after(spanish[0]!, 'en', 'es')]).toEqual([
    'en 2',
    'en 4',
    'es 2',
  ]);
  expect([after(english[1]!, 'en', 'es'), after(english[0]!, 'fr')]).toEqual(['es 3', undefined]);
});
