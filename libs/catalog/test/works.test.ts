import { WHOLE_CATALOG } from '@anaquel/contracts';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import type { BookRecord } from '../src';
import { workKey } from '../src/works/work-key';
import { openCatalog, record, write } from './test-catalog';

const by = (author: string, title: string, more: Partial<BookRecord> = {}) =>
  record(title, { authors: [author], ...more });
const pdf = [{ format: 'pdf', name: 'book.pdf', size: 9, version: '1' }];
const reader = (more = {}) => ({ readingLanguages: [], preferredFormat: null, locale: 'en', ...more });

async function open(books: BookRecord[]) {
  const library = await openCatalog(books);
  onTestFinished(() => library.close());
  return library;
}

test.each([
  ['The Salt Road', 'Salt Road'],
  ['The Salt Road', 'The Salt Road: A Novel'],
  ['The Salt Road', 'The salt road; or, A Carter’s Luck'],
  ['The Salt Road', 'The Salt Road (Illustrated) [Second Edition]'],
  ['Salt-Road', 'Salt Road, Complete'],
])('"%s" and "%s" are one work', (one, other) => {
  expect(workKey(by('Marta Olmo', one))).toBe(workKey(by('Olmo, M. R.', other)));
});

test.each([
  ['The Salt Road, Volume 1', 'The Salt Road, Volume 2'],
  ['The Salt Road: A Novel. Vol. 1 (of 3)', 'The Salt Road: A Novel. Vol. 2 (of 3)'],
  ['The Salt Road; or, Luck, Part II', 'The Salt Road; or, Luck'],
  ['The Salt Road (Volume 2 edition)', 'The Salt Road'],
  ['The Salt Road, or, Luck, Book I', 'The Salt Road, or, Luck, Book II'],
  ['The Salt Road: A Comedy in Four Acts', 'The Salt Road'],
  ['The Salt Road: The Return', 'The Salt Road'],
  ['The Salt Road (2)', 'The Salt Road (3)'],
])('"%s" and "%s" are two', (one, other) => {
  expect(workKey(by('Marta Olmo', one))).not.toBe(workKey(by('Marta Olmo', other)));
});

test('books that only share a title stay apart', async () => {
  const books = [
    ...['Marta Olmo', 'Ian Olmo', 'Anonymous', 'Anonymous'].map((author) => by(author, 'Winter')),
    ...[1, 2].flatMap((index) => [
      record('No title'),
      by('Ian Voss', 'Poems'),
      by('Ian Voss', 'Saga', { series: { name: 'Saga', index } }),
    ]),
    ...Array.from({ length: 51 }, () => by('Office Scanner', 'Document')),
  ];
  const { catalog } = await open(books);
  const { items } = catalog.books(WHOLE_CATALOG, { group: 'works', limit: 100 });
  expect(items.map(({ editions }) => editions)).toEqual(books.map(() => 1));
});

test('a work is led by the language, then the format, then the richest record, within the scope', async () => {
  const [plain, rich, inPdf, spanish, barred] = [
    { language: 'en' },
    { language: 'en', description: 'A prince.', year: 1603 },
    { language: 'en', files: pdf },
    { language: 'es' },
    { language: 'fr', tags: ['Adult'] },
  ].map((more) => by('William Shakespeare', 'Hamlet', more));
  const { catalog, hidden } = await open([plain!, rich!, inPdf!, spanish!, barred!]);
  const scope = { ...WHOLE_CATALOG, barredTags: ['Adult'] };
  const leads = (preferences = {}, more = {}) =>
    catalog
      .books(scope, { group: 'works', preferences: reader(preferences), ...more })
      .items.map(({ id, editions }) => [id, editions]);

  expect(leads()).toEqual([[rich!.id, 4]]);
  expect(leads({ preferredFormat: 'pdf' })).toEqual([[inPdf!.id, 4]]);
  expect(leads({ preferredFormat: 'pdf', readingLanguages: ['es', 'en'] })).toEqual([[spanish!.id, 4]]);
  expect(leads({ locale: 'fr' })).toEqual([[rich!.id, 4]]);
  expect(leads({}, { language: 'es' })).toEqual([[spanish!.id, 4]]);
  expect(leads({ locale: 'es' }, { q: 'hamlet', limit: 1 })).toEqual([[spanish!.id, 4]]);
  hidden.hide(rich!.id);
  expect(leads()).toEqual([[plain!.id, 3]]);
  expect(catalog.editions(scope, plain!.id, reader({ locale: 'es' })).map(({ id }) => id)).toEqual([
    spanish!.id,
    inPdf!.id,
  ]);
});

test('a search keeps the edition whose translator or ISBN was typed', async () => {
  const translated = record('Hamlet', {
    authors: ['William Shakespeare', 'Luisa Ferrer'],
    language: 'es',
    identifiers: { isbn: '9780306406157' },
  });
  const { catalog } = await open([by('William Shakespeare', 'Hamlet', { language: 'en' }), translated]);
  for (const q of ['hamlet ferrer', '978-0-306-40615-7'])
    expect(catalog.books(WHOLE_CATALOG, { q, group: 'works', preferences: reader() }).items[0]?.id).toBe(
      translated.id,
    );
});

test('an edition that is edited or removed leaves its work', async () => {
  const books = [1, 2, 3].map(() => by('Marta Olmo', 'Winter'));
  const { catalog, writer } = await open(books);
  const counts = () =>
    catalog.books(WHOLE_CATALOG, { group: 'works', sort: 'title' }).items.map(({ editions }) => editions);
  write(writer, [{ ...books[0]!, title: 'Spring' }]);
  writer.finish();
  expect(counts()).toEqual([1, 2]);
  writer.markMissing([books[1]!.id]);
  writer.finish();
  expect(counts()).toEqual([1, 1]);
});

test('paging reaches every work exactly once, in every order', async () => {
  const book = fc.record({
    title: fc.nat(400),
    language: fc.constantFrom('en', 'es', 'fr'),
    year: fc.nat(5),
    tags: fc.subarray(['Adult', 'Sea']),
  });
  const books = fc
    .sample(fc.noBias(book), { seed: 1, numRuns: 2500 })
    .map(({ title, ...more }) => by('Marta Olmo', `Tale ${title}`, more));
  const library = await open(books);
  const scope = { ...WHOLE_CATALOG, barredTags: ['Adult'] };
  const visible = books.filter(({ tags }) => !tags.includes('Adult'));
  const queries = fc.record(
    {
      sort: fc.constantFrom('newest', 'title', 'year', 'random', 'best'),
      q: fc.constant('tale'),
      language: fc.constant('fr'),
      tag: fc.constant('Sea'),
    },
    { requiredKeys: ['sort'] },
  );
  const property = fc.asyncProperty(queries, async (query) => {
    const found = await library.all((cursor) =>
      library.catalog.books(scope, { ...query, cursor, group: 'works', limit: 50 }),
    );
    const expected = visible.filter(
      ({ language, tags }) =>
        (query.language ?? language) === language && (!query.tag || tags.includes('Sea')),
    );
    expect(found.map(({ title }) => title).sort()).toEqual(
      [...new Set(expected.map(({ title }) => title))].sort(),
    );
    for (const { title, editions } of found.slice(0, 5))
      expect(editions).toBe(visible.filter((one) => one.title === title).length);
  });
  await fc.assert(property, { seed: 4, numRuns: 25 });
});

test('the best come first: by rating, then by editions, and volumes and indexes last', async () => {
  const { titles } = await open([
    by('Marta Olmo', 'Index of the Works of Marta Olmo'),
    by('Marta Olmo', 'Loved', { rating: 10 }),
    by('Marta Olmo', 'Plain'),
    ...[1, 2, 3].map(() => by('Marta Olmo', 'Reprinted')),
    by('Marta Olmo', 'Letters, Vol. 7', { year: 1880 }),
  ]);
  expect(titles('', { sort: 'best', group: 'works' })).toEqual([
    'Loved',
    'Reprinted',
    'Plain',
    'Letters, Vol. 7',
    'Index of the Works of Marta Olmo',
  ]);
});

test('duplicates are the editions that nothing tells apart', async () => {
  const isbn = { identifiers: { isbn: '9780306406157' } };
  const { curation, all } = await open([
    ...[
      { ...isbn, year: 2001 },
      { ...isbn, year: 2002 },
    ].map((more) => by('Ian Voss', 'Nets', more)),
    ...[{}, {}, { language: 'es' }].map((more) => by('Ian Voss', 'Tide', { language: 'en', ...more })),
    ...[{}, { files: pdf }].map((more) => by('Ian Voss', 'Ferry', more)),
    ...['Alba', 'Brio'].map((publisher) => by('Ian Voss', 'Light', { publisher })),
  ]);
  const groups = await all((cursor) => curation.duplicates({ limit: 1, cursor }));
  expect(groups.map(({ reason, books }) => [books[0]!.title, books.length, reason]).sort()).toEqual([
    ['Ferry', 2, 'same-title'],
    ['Nets', 2, 'same-isbn'],
    ['Tide', 2, 'same-size'],
  ]);
});

test('similar books share rare tags or words, are by other authors, and keep to the scope and languages', async () => {
  const tagged = (author: string, title: string, more = {}) =>
    by(author, title, { tags: ['Fiction', 'Whaling'], language: 'en', ...more });
  const book = tagged('Marta Olmo', 'The Harpoon', { description: 'A lighthouse keeper goes to sea.' });
  const { catalog } = await open([
    ...[
      book,
      tagged('Marta Olmo', 'Her Other Book'),
      tagged('Ian Voss', 'Baleen', { rating: 8 }),
      tagged('Ian Voss', 'His Second'),
    ],
    tagged('Zoe Abad', 'Ballenas', { language: 'es' }),
    tagged('Adam Roe', 'Barred', { tags: ['Whaling', 'Adult'] }),
    tagged('Eva Sol', 'Whaling Logs, Volume 7'),
    tagged('Leo Mar', 'The Lamp', { tags: [], description: 'Life in a lighthouse.' }),
    tagged('Ana Paz', 'Unrelated', { tags: ['Cookery'] }),
  ]);
  const similar = (preferences = {}) =>
    catalog
      .similar({ ...WHOLE_CATALOG, barredTags: ['Adult'] }, book.id, { preferences: reader(preferences) })
      .map(({ title }) => title);
  expect(similar()).toEqual(['Baleen', 'Ballenas', 'The Lamp']);
  expect(similar({ readingLanguages: ['es'] })).toEqual(['Ballenas']);
});
