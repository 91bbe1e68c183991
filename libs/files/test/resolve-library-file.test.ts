import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempFolder } from '@anaquel/fixtures';
import { mediaTypeOf, splitBookName } from '@anaquel/formats';
import fc from 'fast-check';
import { afterAll, expect, it } from 'vitest';
import { resolveLibraryFile } from '../src';
import { LibraryLane, UnresponsiveLibrary } from '../src/library-lane';

const temp = tempFolder();
afterAll(() => temp.remove());
const root = join(temp.path, 'books');

function write(path: string) {
  const full = join(temp.path, path);
  mkdirSync(dirname(full), { recursive: true });
  writeFileSync(full, 'bytes');
  return full;
}
const resolve = (folder: string, name: string, roots?: string[]) =>
  resolveLibraryFile({ root, folder, name }, roots);

it('finds a file whose path differs in letter case or Unicode form', async () => {
  write('books/García/Other/x.epub');
  write('books/garcía/Años (1)/Años.EPUB'.normalize('NFD'));
  expect(await resolve('García/años (1)', 'Años.epub')).toMatchObject({ found: true, size: 5 });
  expect(await resolve('García/años (2)', 'Años.epub')).toEqual({ found: false, reason: 'missing' });
  expect(await resolve('García', 'Other')).toEqual({ found: false, reason: 'missing' });
});

it('follows links into a library and nowhere else', async () => {
  const secret = write('books-private/secret.epub');
  symlinkSync(secret, join(root, 'link.epub'));
  symlinkSync(dirname(secret), join(root, 'linked'));
  symlinkSync(root, join(temp.path, 'alias'));
  const outside = { found: false, reason: 'outside' };
  expect(await resolve('', 'LINK.epub')).toEqual(outside);
  expect(await resolve('linked', 'secret.epub')).toEqual(outside);
  expect(await resolve('../books-private', 'secret.epub')).toEqual(outside);
  expect(await resolve('', 'link.epub', [join(temp.path, 'gone'), dirname(secret)])).toMatchObject({
    path: secret,
  });
  expect(
    await resolveLibraryFile({ root: join(temp.path, 'alias'), folder: 'García/Other', name: 'x.epub' }),
  ).toMatchObject({ found: true });
  const parts = fc.array(
    fc.constantFrom('..', '.', '', 'linked', 'books', 'books-private', temp.path, '\0'),
    { maxLength: 5 },
  );
  await fc.assert(
    fc.asyncProperty(parts, async (names) => !(await resolve(names.join('/'), 'secret.epub')).found),
    { seed: 1 },
  );
});

it('makes one call at most into a hung library, and recovers with it', async () => {
  const lane = new LibraryLane(20);
  let calls = 0;
  let release = () => {};
  const hang = () => new Promise<void>((done) => ((release = done), calls++));
  const outcomes = await Promise.allSettled(Array.from({ length: 50 }, () => lane.run(hang)));
  expect(outcomes.every(({ status }) => status === 'rejected')).toBe(true);
  await expect(lane.run(hang)).rejects.toBeInstanceOf(UnresponsiveLibrary);
  release();
  await expect.poll(() => lane.run(async () => 'back').catch(() => 'hung')).toBe('back');
  expect(calls).toBe(1);
});

it('knows book formats and their media types', () => {
  expect(splitBookName('Dune v1.2.FB2.zip')).toEqual({ stem: 'Dune v1.2', format: 'fb2.zip' });
  expect(['a.zip', 'a.epub.part', '.epub'].map(splitBookName)).toEqual([null, null, null]);
  expect(['epub', 'html'].map(mediaTypeOf)).toEqual(['application/epub+zip', 'application/octet-stream']);
});
