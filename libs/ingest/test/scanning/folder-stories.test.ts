import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CalibreLibrary, epub, opf, pdf } from '@anaquel/fixtures';
import { expect, test } from 'vitest';
import { Ingest, numbered } from './harness';

async function scanned() {
  const ingest = new Ingest();
  for (const title of 'ABC') ingest.write({ [`books/${title}.epub`]: epub({ title }) });
  await ingest.start(['books']);
  const move = ingest.move.bind(ingest);
  return { ingest, move, ids: ingest.ids };
}

test('a watched folder shows an add, an edit, a move, a removal and a return', async () => {
  const { ingest, move, ids } = await scanned();
  expect(ingest.library.watching).toBe('yes');
  ingest.write({ 'books/new/deep/D.epub': epub({ title: 'D' }) });
  await expect.poll(() => ingest.titles).toEqual(['A', 'B', 'C', 'D']);
  ingest.write({ 'books/A.epub': epub({ title: 'A, revised' }) });
  await expect.poll(() => ingest.ids['A, revised']).toBe(ids['A']);
  move('books/B.epub', 'books/new/deep/Renamed.epub');
  await expect.poll(() => ingest.book('B')).toMatchObject({ id: ids['B'], folder: 'new/deep' });
  move('books/new/deep/Renamed.epub', 'away.epub');
  await expect.poll(() => ingest.titles).not.toContain('B');
  move('away.epub', 'books/Back.epub');
  await expect.poll(() => ingest.ids['B']).toBe(ids['B']);
  await ingest.scan();
  expect(ingest.arrivals).toEqual(['D']);
});

test('ids follow the content when files trade names, or another takes an old name', async () => {
  const { ingest, move, ids } = await scanned();
  await ingest.stop();
  move('books/A.epub', 'x');
  move('books/B.epub', 'books/A.epub');
  move('x', 'books/B.epub');
  move('books/C.epub', 'books/Z.epub');
  ingest.write({ 'books/C.epub': epub({ title: 'Newcomer' }) });
  await ingest.start();
  expect(ingest.ids).toMatchObject(ids);
  expect(ingest.arrivals).toEqual(['Newcomer']);
});

test('a book keeps its id as it gains a format and a sidecar, and loses its first file', async () => {
  const { ingest, ids } = await scanned();
  const identifiers = { uuid: '11111111-2222-3333-4444-555555555555' };
  ingest.write({ 'books/A.pdf': pdf({}), 'books/A.opf': opf({ title: 'A', identifiers }) });
  await ingest.scan();
  rmSync(ingest.path('books/A.epub'));
  await ingest.scan();
  await ingest.loseCatalog();
  await ingest.start();
  expect(ingest.book('A')).toMatchObject({ id: ids['A'], files: [{ format: 'pdf' }] });
});

test('a copy on another machine, with new times and no catalogue, is the same library', async () => {
  const { ingest, ids } = await scanned();
  const { id } = ingest.library;
  const { addedAt } = ingest.book('A');
  await ingest.loseCatalog();
  cpSync(ingest.path('books'), ingest.path('srv/ebooks'), { recursive: true });
  ingest.write({ 'unrelated/A.epub': epub({ title: 'Another, longer A' }) });
  await ingest.start(['unrelated', 'srv/ebooks']);
  expect(ingest.libraries[1]).toMatchObject({ id, books: 3 });
  expect(ingest.ids).toMatchObject(ids);
  expect(ingest.book('A').addedAt).toBe(addedAt);
  expect(ingest.arrivals).toEqual([]);
});

test('libraries of one name are told apart by a parent folder', async () => {
  const ingest = new Ingest();
  ingest.write({ 'disk1/media/Books/A.txt': 'a', 'disk2/media/Books/B.txt': 'b' });
  await ingest.open(['disk1/media/Books', 'disk2/media/Books']);
  expect(ingest.libraries.map(({ name }) => name)).toEqual(['Books (disk1)', 'Books (disk2)']);
});

test('a disk that is mounted late, at a new path, brings its old ids and no arrivals', async () => {
  const { ingest, move, ids } = await scanned();
  mkdirSync(ingest.path('mount'));
  await ingest.start(['mount'], { LIBRARY_POLL_SECONDS: '1' });
  expect(ingest.titles).toEqual([]);
  move('books', 'mount');
  await expect.poll(() => ingest.ids).toEqual(ids);
  expect(ingest.arrivals).toEqual([]);
});

test('in an OPF tree a book keeps its id through an edit that moves it, and a sidecar cut short', async () => {
  const ingest = new Ingest();
  const tree = CalibreLibrary.create(ingest.path('tree'), numbered(250), { database: false });
  const { ids } = await ingest.start(['tree']);
  expect(Object.keys(ids)).toHaveLength(250);
  await ingest.stop();
  tree.edit(1, { title: 'Moved', formats: { epub: 'other bytes' } });
  writeFileSync(join(tree.folderOf(2), 'metadata.opf'), '');
  tree.add({ title: 'Added' });
  await ingest.start();
  expect(ingest.library.lastScan).toMatchObject({ added: 1, changed: 1, removed: 0 });
  expect(ingest.ids).toMatchObject({ Moved: ids['Book 1'], 'Book 2': ids['Book 2'] });
  await ingest.loseCatalog();
  await ingest.start();
  expect(ingest.ids).toMatchObject({ Moved: ids['Book 1'], 'Book 250': ids['Book 250'] });
  expect(ingest.arrivals).toEqual(['Added']);
});
