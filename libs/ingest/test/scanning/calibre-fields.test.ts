import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { resolveLibraryFile } from '@anaquel/files';
import { type CalibreBook, CalibreLibrary, coverImage } from '@anaquel/fixtures';
import Database from 'better-sqlite3';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Ingest, numbered } from './harness';

const FULL: CalibreBook = {
  title: 'Cien años de soledad',
  authors: ['Gabriel García Márquez', 'Álvaro Mutis'],
  series: 'Macondo',
  seriesIndex: 2,
  tags: ['Novela', 'Realismo mágico'],
  publisher: 'Sudamericana',
  language: 'spa',
  year: 1967,
  description: '<p>Siete generaciones.</p>',
  identifiers: { isbn: '9780306406157' },
  addedAt: new Date('2020-02-03T04:05:06Z'),
  cover: coverImage({}),
  formats: { epub: 'an epub', pdf: 'pdf' },
};

async function scanned(books: CalibreBook[], options = {}) {
  const ingest = new Ingest();
  const library = CalibreLibrary.create(ingest.path('library'), books, options);
  await ingest.start(['library']);
  return { ingest, library };
}

describe.each([21, 22, 23, 24, 25, 26, 27, 'an OPF tree'])('schema %s', (schema) => {
  test('gives every field', async () => {
    const { ingest } = await scanned([FULL], typeof schema === 'number' ? { schema } : { database: false });
    expect(ingest.books).toMatchObject([
      {
        title: FULL.title,
        authors: [{ name: 'Gabriel García Márquez' }, { name: 'Álvaro Mutis' }],
        series: { name: 'Macondo', index: 2 },
        tags: ['Novela', 'Realismo mágico'],
        publisher: 'Sudamericana',
        language: 'es',
        year: 1967,
        description: 'Siete generaciones.',
        identifiers: { isbn: '9780306406157' },
        addedAt: FULL.addedAt!.getTime(),
        cover: { kind: 'image', file: 'cover.jpg' },
        files: [
          { format: 'epub', size: 7, name: 'Cien anos de soledad - Gabriel Garcia Marquez.epub' },
          { format: 'pdf', size: 3 },
        ],
      },
    ]);
  });
});

describe.each([
  ['metadata.db', {}],
  ['OPFs', { database: false }],
])('odd values in %s', (_, options) => {
  test('are read as Calibre shows them', async () => {
    const languages = ['spa', 'fre', 'fra', 'pt_BR', 'English', 'und'];
    const { ingest } = await scanned(
      [
        { title: 'Undated', authors: ['Unknown'] },
        { title: 'Quijote', authors: ['Desconocido'], year: 1605 },
        { title: 'Dream', authors: ['King, Jr., Martin Luther'] },
        { title: 'Zero', authors: ['Ann'], series: 'Shared', seriesIndex: 0 },
        { title: 'Half', authors: ['Bob'], series: 'Shared', seriesIndex: 12.5 },
        { title: 'Comma', authors: ['Bob'], series: 'Shared', seriesIndex: '1,5' },
        { title: 'Html', description: '<p>One &amp; two</p><script>x()</script><p>Three</p>' },
        { title: 'Twice', description: '&lt;p&gt;One&lt;/p&gt;&lt;p&gt;Two&lt;/p&gt;' },
        { title: 'Broken', pubdate: 'soon', identifiers: { isbn: 'x'.repeat(5000) } },
        ...languages.map((language) => ({ title: language, language })),
      ],
      options,
    );
    expect(ingest.book('Undated')).toMatchObject({ year: null, authors: [] });
    expect(ingest.book('Quijote')).toMatchObject({ year: 1605, authors: [] });
    expect(ingest.book('Dream').authors).toMatchObject([{ name: 'King, Jr., Martin Luther' }]);
    const series = ['Zero', 'Half', 'Comma'].map((title) => ingest.book(title).series!);
    expect(series.map(({ index }) => index)).toEqual([0, 12.5, 1.5]);
    expect(new Set(series.map(({ id }) => id)).size).toBe(1);
    expect(ingest.book('Html').description).toBe('One & two\n\nThree');
    expect(ingest.book('Twice').description).toBe('One\n\nTwo');
    expect(ingest.book('Broken').year).toBeNull();
    expect(ingest.book('Broken').identifiers).toEqual({});
    expect(languages.map((title) => ingest.book(title).language)).toEqual([
      'es',
      'fr',
      'fr',
      'pt-BR',
      'en',
      null,
    ]);
  });

  test('leave out what is no book or format', async () => {
    const ingest = new Ingest();
    CalibreLibrary.create(
      ingest.path('library'),
      [
        { title: 'Wish', formats: {} },
        { title: 'Leftover', formats: { original_epub: 'x' } },
        { title: 'Real', formats: { epub: 'x', original_epub: 'x', djvu: 'x' } },
      ],
      options,
    );
    ingest.write({
      'library/.caltrash/b/9/Deleted.txt': 'x',
      'library/.calnotes/resources/Note.txt': 'x',
      'library/Unknown/Real (3)/data/Extra.txt': 'x',
    });
    await ingest.start(['library']);
    expect(ingest.titles).toEqual(['Real']);
    expect(
      ingest
        .book('Real')
        .files.map(({ format }) => format)
        .sort(),
    ).toEqual(['djvu', 'epub']);
  });
});

test('the database wins over an older OPF, and offers every format', async () => {
  const ingest = new Ingest();
  const { root } = CalibreLibrary.create(ingest.path('library'), [{ title: 'Old', formats: { m4b: 'x' } }], {
    opfs: true,
  });
  new CalibreLibrary(root).edit(1, { title: 'New' });
  await ingest.start(['library']);
  expect(ingest.books).toMatchObject([{ title: 'New', files: [{ format: 'm4b' }] }]);
});

test('a file is found in a folder that is spelled another way', async () => {
  const ingest = new Ingest();
  const library = CalibreLibrary.create(ingest.path('library'), [{ title: 'Book', authors: ['Ann'] }]);
  library.change((db) => db.exec("UPDATE books SET path = 'Jos\u00e9/Book (1)'"));
  renameSync(ingest.path('library/Ann'), ingest.path('library/JOSE\u0301'));
  await ingest.start(['library']);
  const { folder, files } = ingest.book('Book');
  expect(await resolveLibraryFile({ root: library.root, folder, name: files[0]!.name })).toMatchObject({
    found: true,
  });
});

test('a path that leads out of the library is reported, not offered', async () => {
  const ingest = new Ingest();
  const library = CalibreLibrary.create(ingest.path('library'), numbered(2));
  library.change((db) => db.exec("UPDATE books SET path = '../data' WHERE id = 2"));
  await ingest.start(['library']);
  expect(ingest.titles).toEqual(['Book 1']);
  expect(Object.values(ingest.problems)).toEqual(['outside']);
});

describe('a database that Calibre has open', () => {
  const listing = (root: string) =>
    readdirSync(root).map((name) => `${name} ${statSync(join(root, name)).mtimeMs}`);

  function opened(ingest: Ingest, books: CalibreBook[]) {
    const { root } = CalibreLibrary.create(ingest.path('library'), books, { files: false });
    const db = new Database(join(root, 'metadata.db'), { timeout: 0 });
    onTestFinished(() => void db.close());
    return { root, db };
  }

  test('is read with what its WAL holds, from a read-only folder, and left untouched', async () => {
    const ingest = new Ingest();
    const { root, db } = opened(ingest, numbered(2));
    db.pragma('journal_mode = WAL');
    db.exec("UPDATE books SET title = 'In the WAL' WHERE id = 2; BEGIN EXCLUSIVE");
    db.exec("UPDATE books SET title = 'Uncommitted' WHERE id = 1");
    chmodSync(root, 0o555);
    const before = listing(root);
    await ingest.start(['library']);
    expect(ingest.titles).toEqual(['Book 1', 'In the WAL']);
    expect(listing(root)).toEqual(before);
    chmodSync(root, 0o755);
    db.exec('COMMIT');
  });

  test('is read as last committed when a transaction has spilled into it', async () => {
    const ingest = new Ingest();
    const { root, db } = opened(ingest, numbered(300));
    db.pragma('cache_size = 2');
    db.exec("BEGIN; UPDATE books SET title = 'Half done ' || hex(zeroblob(500))");
    expect(readFileSync(join(root, 'metadata.db')).includes('Half done')).toBe(true);
    mkdirSync(ingest.path('crashed'));
    for (const name of readdirSync(root)) copyFileSync(join(root, name), ingest.path('crashed', name));
    await ingest.start(['library', 'crashed']);
    expect(ingest.titles.filter((title) => title.startsWith('Book'))).toHaveLength(600);
    expect(readdirSync(ingest.path('crashed'))).toEqual(['metadata.db', 'metadata.db-journal']);
  });
});
