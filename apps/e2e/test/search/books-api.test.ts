import { bookDetailSchema, type BookPage, bookPageSchema } from '@anaquel/contracts';
import { CalibreLibrary, tempFolder } from '@anaquel/fixtures';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Product, startProduct } from '../../src';

const folder = tempFolder();
let product: Product;

beforeAll(async () => {
  const herbert = { authors: ['Frank Herbert'], series: 'Dune', tags: ['Science fiction'], language: 'eng' };
  CalibreLibrary.create(folder.path, [
    { ...herbert, title: 'Dune Messiah', seriesIndex: 2, year: 1969 },
    {
      ...herbert,
      title: 'Dune',
      seriesIndex: 1,
      year: 1965,
      description: '<p>Spice &amp; sandworms.</p>',
      formats: { pdf: 'pdf', epub: 'epub' },
    },
    { title: 'Niebla', authors: ['Miguel de Unamuno'], language: 'spa', year: 1914 },
  ]);
  product = await startProduct({ libraries: [folder.path], scanned: true });
});
afterAll(async () => {
  await product.close();
  folder.remove();
});

const titles = async (query: string) =>
  (await product.get<BookPage>(`/api/books?${query}`)).items.map(({ title }) => title);

test('a search leads to a book, its author and its series', async () => {
  const { items, correctedQuery } = bookPageSchema.parse(await product.get('/api/books?q=sandwroms'));
  expect(correctedQuery).toBe('sandworms');
  expect(items).toMatchObject([
    {
      title: 'Dune',
      formats: [{ format: 'epub' }, { format: 'pdf' }],
      snippet: { matches: [{ start: 8, end: 17 }] },
    },
  ]);

  const book = bookDetailSchema.strict().parse(await product.get(`/api/books/${items[0]!.id}`));
  expect(book).toMatchObject({ description: 'Spice & sandworms.', tags: ['Science fiction'] });
  expect(await titles(`series=${book.series!.id}`)).toEqual(['Dune', 'Dune Messiah']);
  expect(await titles('author=frank+herbert&sort=year')).toEqual(['Dune Messiah', 'Dune']);
  expect(await product.get(`/api/authors/${book.authors[0]!.id}`)).toMatchObject({
    name: 'Frank Herbert',
    books: 2,
  });
});

test('names and filter values are listed', async () => {
  expect(await product.get('/api/authors?q=unam')).toMatchObject({
    items: [{ name: 'Miguel de Unamuno', books: 1 }],
  });
  expect(await product.get('/api/tags/Science%20fiction')).toMatchObject({ books: 2 });
  expect(await product.get('/api/filters')).toMatchObject({
    languages: ['en', 'es'],
    formats: ['epub', 'pdf'],
  });
});

test.each([
  [`/api/books?q=${'a'.repeat(257)}`, 400, 'invalid-request'],
  ['/api/books?cursor=junk', 400, 'invalid-cursor'],
  ['/api/books/none', 404, 'book-not-found'],
  ['/api/series/none', 404, 'series-not-found'],
])('%s is refused', async (path, status, code) => {
  expect(await product.call('GET', path)).toMatchObject({ status, body: { code } });
});

test('a hidden book goes at once, and it and the searches that found nothing outlast a restart', async () => {
  const { id } = (await product.get<BookPage>('/api/books?q=niebla')).items[0]!;
  expect((await product.call('PUT', `/api/admin/hidden-books/${id}`)).status).toBe(204);
  expect([await titles('q=niebla'), await titles('q=zzyzx')]).toEqual([[], []]);
  await product.restart();

  expect((await product.call('GET', `/api/books/${id}`)).status).toBe(404);
  expect(await product.get('/api/admin/hidden-books')).toMatchObject({ items: [{ id, title: 'Niebla' }] });
  expect(await product.get('/api/admin/missed-searches')).toMatchObject({
    items: [{ query: 'zzyzx', times: 1 }],
  });
  await product.call('DELETE', `/api/admin/hidden-books/${id}`);
  expect(await titles('q=niebla')).toEqual(['Niebla']);
});
