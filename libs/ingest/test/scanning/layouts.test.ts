import { readFileSync } from 'node:fs';
import { Catalog, Covers, Libraries } from '@anaquel/catalog';
import { WHOLE_CATALOG } from '@anaquel/contracts';
import { CalibreLibrary, coverImage, epub, fb2, opf, pdf, zip } from '@anaquel/fixtures';
import Database from 'better-sqlite3';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { Ingest, numbered } from './harness';

const filesOf = (ingest: Ingest) =>
  Object.fromEntries(
    ingest.books.map(({ title, files }) => [
      title,
      files.map(({ format, name, entry }) => [format, name, entry].join(' ').trim()).join(', '),
    ]),
  );

test('a metadata.db that is empty or not Calibre’s hides nothing, at the top or further down', async () => {
  const ingest = new Ingest();
  CalibreLibrary.create(ingest.path('books'), []);
  CalibreLibrary.create(ingest.path('books/real'), [{ title: 'In Calibre' }]);
  CalibreLibrary.create(ingest.path('books/empty'), []);
  ingest.write({ 'books/empty/A.txt': 'a', 'books/other/B.txt': 'b', 'books/text/C.txt': 'c' });
  ingest.write({ 'books/text/metadata.db': 'no database at all'.repeat(50) });
  new Database(ingest.path('books/other/metadata.db')).exec('CREATE TABLE books (name)').close();
  await ingest.start(['books']);
  expect(ingest.titles).toEqual(['A', 'B', 'C', 'In Calibre']);
  expect(ingest.libraries).toMatchObject([{ kind: 'folder' }, { name: 'real', kind: 'calibre' }]);
});

test.each([[['all/db', 'all/books']], [['all/books', 'all/db']], [['all']]])(
  'a database and its book folders that are apart are one library, served as %j',
  async (roots) => {
    const ingest = new Ingest();
    CalibreLibrary.create(ingest.path('all/books'), numbered(6));
    ingest.move('all/books/metadata.db', 'all/db/metadata.db');
    await ingest.start(['all/db']);
    expect(ingest.library.problem).toContain('book folders are not there');
    await ingest.start(roots);
    expect(ingest.titles).toEqual(numbered(6).map(({ title }) => title));
    expect(ingest.libraries.filter(({ problem }) => problem)).toEqual([]);
    expect(ingest.get(Libraries).get(ingest.book('Book 1').libraryId)?.root).toBe(ingest.path('all/books'));
  },
);

test.each([[['all/db', 'all/books']], [['all']]])(
  'book folders stay barred until a database that may be theirs can be read, served as %j',
  async (roots) => {
    const ingest = new Ingest();
    // Enough for some to be read while the walk goes on.
    const books = [{ title: 'Mild' }, ...numbered(200).map((book) => ({ ...book, tags: ['Adult'] }))];
    const withFiles = books.map((book) => ({ ...book, formats: { txt: book.title } }));
    CalibreLibrary.create(ingest.path('all/books'), withFiles);
    ingest.move('all/books/metadata.db', 'all/db/metadata.db');
    const sound = readFileSync(ingest.path('all/db/metadata.db'));
    ingest.write({ 'all/db/metadata.db': Buffer.from(sound).fill(0xa5, 100) });
    await ingest.start(roots);
    expect(ingest.books).toHaveLength(201);
    expect(ingest.titlesFor({ barredTags: ['Adult'] })).toEqual([]);
    await ingest.scan();
    expect(ingest.titlesFor({ barredTags: ['Adult'] })).toEqual([]);

    ingest.write({ 'all/db/metadata.db': sound });
    await ingest.scan();
    expect(ingest.books).toHaveLength(201);
    expect(ingest.titlesFor({ barredTags: ['Adult'] })).toEqual(['Mild']);
  },
);

test('folders that only look like Calibre’s are shown once the database turns out to be another’s', async () => {
  const ingest = new Ingest();
  CalibreLibrary.create(ingest.path('calibre'), numbered(1));
  const sound = readFileSync(ingest.path('calibre/metadata.db'));
  ingest.write({
    'calibre/metadata.db': Buffer.from(sound).fill(0xa5, 100),
    'books/Salt (1965)/Salt.epub': epub({ title: 'Salt' }),
    'books/Nets.epub': epub({ title: 'Nets' }),
  });
  await ingest.start(['calibre', 'books']);
  const shown = () => ingest.titlesFor({ barredTags: ['Adult'] });
  expect(shown()).toEqual(['Nets']);
  ingest.write({ 'calibre/metadata.db': sound });
  await expect.poll(shown).toEqual(['Book 1', 'Nets', 'Salt']);
});

test('books in archives and in folders named .epub have their metadata and covers', async () => {
  const ingest = new Ingest();
  const cover = coverImage({});
  for (const [name, bytes] of Object.entries(unzipSync(epub({ title: 'Apple', cover })))) {
    ingest.write({ [`books/Apple.epub/${name}`]: Buffer.from(bytes) });
  }
  ingest.write({
    'books/One.epub.zip': zip({ 'One.epub': epub({ title: 'One', cover }), 'README.txt': 'thanks' }),
    'books/many.zip': zip({
      '1.fb2': fb2({ title: 'First', cover }),
      'x/metadata.opf': opf({ title: 'Second' }),
      'x/cover.jpg': cover,
      'x/book.pdf': pdf({}),
      'more.rar': 'Rar!',
    }),
    'books/two.fb2.zip': zip({
      'a.fb2': fb2({ title: 'Third', cover }),
      'b.fb2': fb2({ title: 'Fourth', cover }),
    }),
    'books/Lantern Keep v01.zip': zip({ '1.png': cover, '2.png': cover }),
    'books/Renamed.zip': epub({ title: 'Renamed', cover }),
    'books/drivers.zip': zip({ 'setup.exe': 'MZ' }),
    'books/cut.zip': zip({ 'a.txt': 'a' }).subarray(0, 40),
    'books/Loan.acsm': '<fulfillmentToken/>',
    'books/Shelf.7z': '7z',
  });
  await ingest.start(['books']);
  await ingest.scan();
  expect(ingest.library.lastScan).toMatchObject({ added: 0, changed: 0, removed: 0 });
  expect(filesOf(ingest)).toEqual({
    Apple: 'epub Apple.epub',
    One: 'epub One.epub.zip One.epub',
    First: 'fb2 many.zip 1.fb2',
    Second: 'pdf many.zip x/book.pdf',
    Third: 'fb2 two.fb2.zip a.fb2',
    Fourth: 'fb2 two.fb2.zip b.fb2',
    'Lantern Keep v01': 'cbz Lantern Keep v01.zip',
    Renamed: 'epub Renamed.zip',
  });
  for (const book of ingest.books)
    expect(await ingest.get(Covers).thumbnail(book, 'small'), book.title).not.toBeNull();
  expect(ingest.problems).toEqual({
    'many.zip/more.rar': 'unsupported',
    'drivers.zip': 'unsupported',
    'cut.zip': 'damaged',
    'Loan.acsm': 'unsupported',
    'Shelf.7z': 'unsupported',
  });
});

test('adding to an archive, or moving it, keeps its books’ ids', async () => {
  const ingest = new Ingest();
  const packed = (count: number) =>
    zip(Object.fromEntries(numbered(count).map((book) => [`${book.title}.fb2`, fb2(book)])));
  ingest.write({ 'books/all.zip': packed(300) });
  const { ids } = await ingest.start(['books']);
  await ingest.stop();
  ingest.write({ 'books/all.zip': packed(301) });
  await ingest.start();
  expect(ingest.library.lastScan).toMatchObject({ added: 1, changed: 0, removed: 0 });
  ingest.move('books/all.zip', 'books/old/renamed.zip');
  await ingest.scan();
  expect(ingest.ids).toMatchObject(ids);
  expect(ingest.arrivals).toEqual(['Book 301']);
});

test('formats in folders of their own, and a KEPUB beside its EPUB, are one book unless their titles differ', async () => {
  const ingest = new Ingest();
  ingest.write({
    'books/Salt/EPUB/Salt.epub': epub({ title: 'Salt', authors: ['Marta Olmo'] }),
    'books/Salt/PDF/Salt.pdf': pdf({ title: 'Salt', authors: ['Olmo, Marta'] }),
    'books/epubs/Voss/Nets.epub': epub({ title: 'Nets' }),
    'books/PDFs/Voss/Nets.pdf': pdf({}),
    'books/epubs/Poems.epub': epub({ title: 'Sea poems' }),
    'books/PDFs/Poems.pdf': pdf({ title: 'Land poems' }),
    'books/Ferry.epub': epub({ title: 'Ferry' }),
    'books/Ferry.kepub.epub': epub({ title: 'Ferry', padding: 1 }),
  });
  await ingest.start(['books']);
  await ingest.scan();
  expect(ingest.library.lastScan).toMatchObject({ added: 0, changed: 0, removed: 0 });
  expect(filesOf(ingest)).toEqual({
    Salt: 'epub EPUB/Salt.epub, pdf PDF/Salt.pdf',
    Nets: 'epub epubs/Voss/Nets.epub, pdf PDFs/Voss/Nets.pdf',
    'Sea poems': 'epub Poems.epub',
    'Land poems': 'pdf Poems.pdf',
    Ferry: 'epub Ferry.epub, kepub Ferry.kepub.epub',
  });
});

test('a book is found by its folders, which name the series of one with no metadata', async () => {
  const ingest = new Ingest();
  ingest.write({
    'books/Lantern Keep/v02.cbz': zip({ '1.png': coverImage({}) }),
    'books/Cookery/Winter/01 - Soups.epub': epub({ title: 'Soups' }),
  });
  await ingest.start(['books']);
  expect(ingest.book('Lantern Keep v02').series).toMatchObject({ name: 'Lantern Keep', index: 2 });
  expect(ingest.get(Catalog).books(WHOLE_CATALOG, { q: 'cookery' }).items).toMatchObject([
    { title: 'Soups', series: null },
  ]);
});
