import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cbz, coverImage, epub, fb2, mobi, pdf, rar5, tempFolder, zip } from '@anaquel/fixtures';
import { DataFolder } from '@anaquel/platform';
import sharp from 'sharp';
import { afterAll, expect, it } from 'vitest';
import type { CoverSource } from '../src/book-record';
import { Covers, documentThumbnail } from '../src/covers';
import { Libraries } from '../src/libraries';

const temp = tempFolder();
afterAll(() => temp.remove());
const root = temp.path;
const cover = coverImage({ width: 1200, height: 1800, color: [200, 0, 0] });

function thumbnailOf(source: CoverSource, bytes: Buffer) {
  writeFileSync(join(root, source.file), bytes);
  return documentThumbnail({ root, folder: '', cover: source });
}

it.each<[CoverSource, Buffer]>([
  [{ kind: 'image', file: 'cover.jpg' }, cover],
  [{ kind: 'zip-entry', file: 'a.epub', entry: 'OEBPS/cover.png' }, epub({ cover })],
  [{ kind: 'zip-entry', file: 'a.cbz', entry: 'page 2.png' }, cbz({ cover })],
  [
    { kind: 'byte-range', file: 'a.mobi', start: mobi({ cover }).indexOf(cover), length: cover.length },
    mobi({ cover }),
  ],
  [{ kind: 'zip-entry', file: 'a.cbr', entry: '1.png' }, rar5({ 'info.txt': 'x', '1.png': cover })],
  [{ kind: 'pdf-page', file: 'a.pdf' }, pdf({})],
  [{ kind: 'fb2-binary', file: 'a.fb2', id: 'cover.png' }, fb2({ cover })],
  [{ kind: 'fb2-binary', file: 'a.fb2.zip', id: 'cover.png' }, zip({ 'a.fb2': fb2({ cover }) })],
])('makes a thumbnail for Telegram from %j', async (source, bytes) => {
  const image = sharp((await thumbnailOf(source, bytes))!);
  expect(await image.metadata()).toMatchObject({ format: 'jpeg', width: 213, height: 320 });
  expect((await image.stats()).channels[0]?.mean).toBeCloseTo(200, -1);
});

it('refuses what is no image, or has too many pixels', async () => {
  const source = { kind: 'image', file: 'bad.jpg' } as const;
  expect(await thumbnailOf(source, Buffer.from('<html>'))).toBeNull();
  expect(await thumbnailOf(source, coverImage({ width: 8000, height: 8000 }))).toBeNull();
});

it('draws an SVG cover without the files that it names', async () => {
  writeFileSync(join(root, 'other.png'), cover);
  const images = [`file://${root}/other.png`, 'other.png'].map(
    (href) => `<image href="${href}" width="90" height="90"/>`,
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"><path d="M0 0h90v90H0z"/>${images.join('')}</svg>`;
  const jpeg = await thumbnailOf({ kind: 'image', file: 'cover.svg' }, Buffer.from(svg));
  expect((await sharp(jpeg!).stats()).channels[0]?.max).toBe(0);
});

it('makes each thumbnail once, and serves it while the library is offline', async () => {
  writeFileSync(join(root, 'kept.jpg'), cover);
  const library = { id: 'L', name: 'Books', root };
  const libraries = new Libraries();
  libraries.replace([{ ...library, state: 'online' }]);
  const data = new DataFolder({ DATA_DIR: join(root, 'data') });
  const covers = new Covers(libraries, data);
  const book = {
    id: 'b',
    libraryId: 'L',
    folder: '',
    version: '1',
    cover: { kind: 'image', file: 'kept.jpg' },
  } as const;
  const [photo] = await Promise.all([covers.photo(book), covers.photo(book), covers.photo(book)]);
  expect(await sharp(photo!).metadata()).toMatchObject({ width: 640, height: 960 });
  expect(covers.status().made).toBe(1);

  rmSync(join(root, 'kept.jpg'));
  libraries.replace([{ ...library, state: 'offline' }]);
  const restarted = new Covers(libraries, data);
  await expect.poll(() => restarted.photo(book)).toEqual(photo);
  expect(await restarted.photo({ ...book, version: '2' })).toBeNull();
});
