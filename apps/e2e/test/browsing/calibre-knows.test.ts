import { beforeAll, expect, it } from 'vitest';
import { useHousehold } from '../devices/household';

const home = useHousehold([
  {
    title: 'Winter Ferry',
    authors: ['Ana García Ruiz'],
    language: 'eng',
    rating: 9,
    formats: { epub: 'a book', pdf: 'a print' },
  },
  { title: 'Nets', authors: ['Ian Olmo'], language: 'eng', publisher: 'Alba' },
  { title: 'Nets', authors: ['Ian Olmo'], language: 'eng' },
  { title: 'Nets', authors: ['Ian Olmo'], language: 'spa', tags: ['Adult'] },
]);
const get = (path: string, as?: any) => home.product.get<any>(`/api/${path}`, as);
const titles = async (query: string, as?: any) =>
  (await get(`books?${query}`, as)).items.map(({ title }: any) => title);

/** By heading: Calibre's type, whether values are shared through a link table, and the first book's values. */
const COLUMNS: [string, string, boolean, unknown[]][] = [
  ['Original title', 'text', true, ['Vinterfærgen']],
  ['Notes', 'comments', false, ['<div>Lent to <b>Ignacio</b></div>']],
  ['Moods', 'text', true, ['Calm', 'Cold']],
  ['Cycle', 'series', true, ['Harbour']],
  ['Mine', 'rating', true, [7]],
  ['Read', 'bool', false, [1]],
  ['Read on', 'datetime', false, ['2020-03-15 12:00:00+00:00']],
  ['Pages', 'int', false, [320]],
];

beforeAll(async () => {
  home.library.change((db) => {
    db.exec(`UPDATE authors SET sort = 'García Ruiz, Ana' WHERE name LIKE 'Ana%';
      INSERT INTO books_languages_link (book, lang_code, item_order) SELECT 1, id, 1 FROM languages WHERE lang_code = 'spa';
      UPDATE books SET last_modified = '2030-01-01 00:00:00+00:00' WHERE id = 1;
      CREATE TABLE custom_columns (id INTEGER PRIMARY KEY, label, name, datatype, mark_for_delete DEFAULT 0, normalized)`);
    for (const [id, [name, type, linked, values]] of COLUMNS.entries()) {
      db.prepare('INSERT INTO custom_columns VALUES (?, ?, ?, ?, 0, ?)').run(
        id,
        `c${id}`,
        name,
        type,
        Number(linked),
      );
      db.exec(
        `CREATE TABLE custom_column_${id} (id INTEGER PRIMARY KEY, book, value ${type === 'int' ? 'INT' : ''})`,
      );
      for (const value of values)
        db.prepare(`INSERT INTO custom_column_${id} VALUES (NULL, 1, ?)`).run(value);
      if (linked)
        db.exec(
          `CREATE TABLE books_custom_column_${id}_link AS SELECT id, book, id AS value, 2.0 AS extra FROM custom_column_${id}`,
        );
    }
  });
  await home.product.scan();
});

it("has Calibre's rating, order of authors and every language", async () => {
  expect(await get(`books/${await home.bookId('ferry')}`)).toMatchObject({
    rating: 9,
    language: 'en',
    languages: ['en', 'es'],
  });
  expect(await titles('q=lang:es ferry')).toEqual(['Winter Ferry']);
  expect((await get('authors?sort=surname')).items.map(({ name }: any) => name)).toEqual([
    'Ana García Ruiz',
    'Ian Olmo',
  ]);
});

it('counts and lists only the editions that a reader may see', async () => {
  const child = await home.reader({ scope: { barredTags: ['Adult'] } });
  const [lead] = (await get('books?group=works&author=Ian Olmo', child)).items;
  expect([lead.editions, (await get(`books/${lead.id}`, child)).editions]).toEqual([2, 2]);
  expect((await get(`books/${lead.id}/editions`, child)).items).toMatchObject([
    { language: 'en', publisher: null },
  ]);
  expect((await get(`books/${lead.id}/editions`)).items).toHaveLength(2);
  expect((await get('admin/duplicates')).items).toMatchObject([
    { books: [{ title: 'Nets' }, { title: 'Nets' }] },
  ]);
});

it("keeps browsing to a reader's languages, once they are set", async () => {
  const ana = await home.reader();
  await home.product.call('PATCH', '/api/me', { as: ana, body: { readingLanguages: ['es'] } });
  expect((await get('books', ana)).items).toHaveLength(2);
  expect((await get('books?q=nets&group=works', ana)).items[0]).toMatchObject({
    language: 'es',
    editions: 3,
  });
});

it('keeps the format of the latest download in the history', async () => {
  const [ana, id] = [await home.reader(), await home.bookId('ferry')];
  for (const format of ['epub', 'pdf', 'epub']) {
    await (await home.product.fetch(`/api/books/${id}/files/${format}`, { as: ana })).arrayBuffer();
    await expect.poll(async () => (await get('history', ana)).items).toMatchObject([{ format }]);
  }
});

it('shows and searches the custom columns that the owner chooses, and none before', async () => {
  const [ana, id] = [await home.reader(), await home.bookId('ferry')];
  const shown = async () =>
    (await get(`books/${id}`, ana)).columns.map(({ name, value }: any) => `${name}: ${value}`);
  const found = async () => [await titles('q="vinterfaergen"', ana), await titles('q="ignacio"', ana)];
  expect([await shown(), await found()]).toEqual([[], [[], []]]);

  const { items } = await get('admin/custom-columns');
  for (const column of items) await home.product.call('PUT', `/api/admin/shown-columns/${column.id}`);
  expect(await shown()).toEqual([
    ...['Original title: Vinterfærgen', 'Notes: Lent to Ignacio', 'Moods: Calm, Cold', 'Cycle: Harbour #2'],
    ...['Mine: ★★★½', 'Read: ✓', 'Read on: 2020-03-15', 'Pages: 320'],
  ]);
  await expect.poll(found).toEqual([['Winter Ferry'], ['Winter Ferry']]);

  await home.product.call(
    'DELETE',
    `/api/admin/shown-columns/${items.find(({ name }: any) => name === 'Notes').id}`,
  );
  expect((await shown()).join()).not.toContain('Ignacio');
  await expect.poll(found).toEqual([['Winter Ferry'], []]);
});
