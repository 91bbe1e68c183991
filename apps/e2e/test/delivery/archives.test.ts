import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { epub, fb2, tempFolder, zip } from '@anaquel/fixtures';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { FakeTelegram, type Product, startProduct } from '../../src';
import { sha256 } from './stage';

const [HARBOUR, WIND] = ['Harbour', 'Wind'].map((title) => fb2({ title, padding: 300_000 })) as [
  Buffer,
  Buffer,
];
const PARTS = unzipSync(epub({ title: 'Apple' }));

describe('a book that is not a file of its own', () => {
  const folder = tempFolder();
  const root = join(folder.path, 'books');
  let telegram: FakeTelegram;
  let product: Product;
  const ids: Record<string, string> = {};
  const get = (title: string, format: string, headers = {}) =>
    product.fetch(`/api/books/${ids[title]}/files/${format}`, { headers });
  const bytes = async (response: Promise<Response>) => Buffer.from(await (await response).arrayBuffer());

  beforeAll(async () => {
    const files = Object.entries(PARTS).map(([name, content]) => [`Apple.epub/${name}`, content] as const);
    for (const [name, content] of [
      ...files,
      ['many.zip', zip({ '1.fb2': HARBOUR, '2.fb2': WIND })] as const,
    ]) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), content);
    }
    mkdirSync(join(folder.path, 'private'));
    writeFileSync(join(folder.path, 'private', 'diary.txt'), 'secret');
    symlinkSync(join(folder.path, 'private'), join(root, 'Apple.epub', 'linked'));
    symlinkSync(join(folder.path, 'private', 'diary.txt'), join(root, 'Apple.epub', 'diary.txt'));
    telegram = await FakeTelegram.start();
    product = await startProduct({ libraries: [root], telegram, env: { ACCESS: 'public' }, scanned: true });
    for (const { id, title } of (await product.get<any>('/api/books')).items) ids[title] = id;
  });
  afterAll(() =>
    product
      .close()
      .then(() => telegram.close())
      .then(folder.remove),
  );

  it('is downloaded, resumed, sent and converted out of its zip', async () => {
    expect(sha256(await bytes(get('Harbour', 'fb2')))).toBe(sha256(HARBOUR));
    expect(await bytes(get('Harbour', 'fb2', { range: 'bytes=100-199' }))).toEqual(
      HARBOUR.subarray(100, 200),
    );
    expect(unzipSync(await bytes(get('Harbour', 'epub')))).toHaveProperty('mimetype');
    await product.call('POST', '/api/deliveries', { as: telegram.user(), body: { bookId: ids['Harbour'] } });
    await expect
      .poll(() => telegram.documents)
      .toMatchObject([{ name: 'Harbour.fb2', sha256: sha256(HARBOUR) }]);
  });

  it('comes from an Apple folder as a valid EPUB, without what links lead to', async () => {
    const book = await bytes(get('Apple', 'epub'));
    expect(book.toString('latin1', 30, 58)).toBe('mimetypeapplication/epub+zip');
    expect(unzipSync(book)).toEqual(PARTS);
  });

  it('reaches nobody when its entry is damaged', async () => {
    const archive = readFileSync(join(root, 'many.zip'));
    archive[archive.length - 5000]! ^= 1;
    writeFileSync(join(root, 'many.zip'), archive);
    expect([(await get('Wind', 'fb2')).status, (await get('Harbour', 'fb2')).status]).toEqual([404, 200]);
  });
});
