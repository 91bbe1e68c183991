import { mkdirSync, renameSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BookPage } from '@anaquel/contracts';
import { coverImage, epub, tempFolder } from '@anaquel/fixtures';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { type Product, startProduct } from '../../src';

const temp = tempFolder();
const library = join(temp.path, 'books');
let product: Product;

beforeAll(async () => {
  mkdirSync(library);
  const cover = coverImage({ width: 1200, height: 1800 });
  writeFileSync(join(library, 'a.epub'), epub({ title: 'Painted', cover }));
  writeFileSync(join(library, 'b.epub'), epub({ title: 'Smudged', cover: Buffer.from('no image') }));
  for (const name of ['a.epub', 'b.epub']) utimesSync(join(library, name), 1e9, 1e9);
  product = await startProduct({ libraries: [library], scanned: true });
});

afterAll(async () => {
  await product.close();
  temp.remove();
});

async function coverUrlOf(title: string) {
  return (await product.get<BookPage>(`/api/books?q=${title}`)).items[0]!.coverUrl!;
}

it.each([
  ['', 320],
  ['&size=small', 160],
  ['&size=large', 640],
])('serves a signed URL%s at %i pixels', async (size, width) => {
  const response = await product.fetch((await coverUrlOf('Painted')) + size, { as: null });
  expect(response.headers.get('content-type')).toBe('image/jpeg');
  expect(response.headers.get('cache-control')).toBe('private, max-age=604800');
  expect(await sharp(await response.arrayBuffer()).metadata()).toMatchObject({ width });
});

it('answers 304 for a cover that the browser has', async () => {
  const url = await coverUrlOf('Painted');
  const etag = (await product.fetch(url, { method: 'HEAD' })).headers.get('etag')!;
  expect((await product.fetch(url, { headers: { 'if-none-match': etag } })).status).toBe(304);
});

it('refuses a stranger, an unknown size or book, and a cover that is no image', async () => {
  const url = await coverUrlOf('Painted');
  expect((await product.call('GET', url.split('?')[0]!, { as: null })).status).toBe(401);
  expect((await product.call('GET', `${url}&size=huge`)).status).toBe(400);
  expect((await product.call('GET', '/api/books/none/cover')).status).toBe(404);
  expect((await product.call('GET', await coverUrlOf('Smudged'))).status).toBe(404);
});

it('still serves a cover once the library is gone', async () => {
  const url = await coverUrlOf('Painted');
  const before = await (await product.fetch(url)).arrayBuffer();
  renameSync(library, `${library}-away`);
  await product.scan();
  expect(await (await product.fetch(url)).arrayBuffer()).toEqual(before);
});
