import { readdirSync, rmSync } from 'node:fs';
import { CalibreLibrary, epub, opf, pdf, zip } from '@anaquel/fixtures';
import { expect, test } from 'vitest';
import { Ingest, numbered } from './harness';

const NO_ADULT = { barredTags: ['Adult'] };
const uuid = (digit: number) => `${digit}1111111-2222-3333-4444-555555555555`;

test('a book stays barred whatever befalls its metadata, in a rebuild too, until sound metadata says otherwise', async () => {
  const ingest = new Ingest();
  const names = ['cut', 'zeroed', 'rubbish', 'blank', 'deleted', 'moved', 'no uuid'];
  const sidecar = (name: string, tags = ['Adult.Noir']) =>
    opf({ title: name, tags, identifiers: name === 'no uuid' ? {} : { uuid: uuid(names.indexOf(name)) } });
  for (const name of names) {
    ingest.write({ [`books/${name}/metadata.opf`]: sidecar(name), [`books/${name}/book.txt`]: name });
  }
  ingest.write({
    'books/Open.txt': 'open',
    'books/Pair.epub': epub({ title: 'Pair', tags: ['Adult'] }),
    'books/Pair.pdf': pdf({}),
  });
  await ingest.start(['books']);
  await ingest.stop();
  const whole = Buffer.from(sidecar('cut'));
  ingest.write({
    'books/cut/metadata.opf': whole.subarray(0, whole.indexOf('<dc:subject')),
    'books/zeroed/metadata.opf': Buffer.alloc(500),
    'books/rubbish/metadata.opf': '<html>404</html>',
    'books/blank/metadata.opf': '<package><metadata/></package>',
  });
  for (const path of ['deleted/metadata.opf', 'no uuid/metadata.opf', 'Pair.epub'])
    rmSync(ingest.path('books', path));
  ingest.move('books/moved/book.txt', 'books/elsewhere/book.txt');

  await ingest.start();
  expect(ingest.books).toHaveLength(9);
  expect(ingest.titlesFor(NO_ADULT)).toEqual(['Open']);
  expect(ingest.problems).toMatchObject({
    'deleted/book.txt': 'bars-kept',
    'cut/metadata.opf': 'bad-metadata',
  });
  await ingest.loseCatalog();
  await ingest.start();
  expect(ingest.titlesFor(NO_ADULT)).toEqual(['Open']);

  for (const name of ['cut', 'deleted']) ingest.write({ [`books/${name}/metadata.opf`]: sidecar(name, []) });
  await ingest.scan();
  expect(ingest.titlesFor(NO_ADULT)).toEqual(['Open', 'cut', 'deleted']);
});

test('a file beside a sidecar is barred by its tags, and is neither allowed by them nor a format of its book', async () => {
  const ingest = new Ingest();
  const adult = (title: string) => opf({ title, tags: ['Adult'] });
  ingest.write({
    'books/a/metadata.opf': adult('Noir'),
    'books/a/book.pdf': pdf({ padding: 1 }),
    'books/Named.opf': adult('Named'),
    'books/Named.pdf': pdf({ padding: 2 }),
    'books/Named Otherwise.txt': 'free',
    'books/b/metadata.opf': opf({ title: 'The Little Bunny', tags: ['Children'] }),
    'books/b/x17.epub': epub({}),
  });
  const { ids } = await ingest.start(['books']);
  ingest.write({
    'books/a/book (conflicted copy).pdf': pdf({ padding: 3 }),
    'books/a/PDF/scan.pdf': pdf({ padding: 4 }),
    'books/a/backup.zip': zip({ 'Zipped.txt': 'noir' }),
    'books/Named.sync-conflict-20270102.pdf': pdf({ padding: 5 }),
    'books/b/Tax return.pdf': pdf({ padding: 6 }),
  });
  await ingest.scan();
  expect(ingest.books).toHaveLength(9);
  expect(ingest.ids).toMatchObject(ids);
  expect(ingest.titlesFor(NO_ADULT)).toEqual(['Named Otherwise', 'Tax return', 'The Little Bunny']);
  expect(ingest.titlesFor({ allowedTags: ['Children'] })).toEqual(['The Little Bunny']);
  expect(ingest.book('The Little Bunny').files).toMatchObject([{ format: 'epub' }]);
  rmSync(ingest.path('books/b/x17.epub'));
  await ingest.scan();
  expect(ingest.titlesFor({ allowedTags: ['Children'] })).toEqual([]);
});

test('a tag bars its book however many come before it, and from whichever format', async () => {
  const ingest = new Ingest();
  const tags = (count: number) => [...Array.from({ length: count }, (_, index) => `Tag ${index}`), 'Adult'];
  CalibreLibrary.create(ingest.path('calibre'), [
    { title: 'In Calibre', tags: tags(250) },
    { title: 'Open' },
  ]);
  ingest.write({
    'books/Many.epub': epub({ title: 'Many', tags: tags(250) }),
    'books/Too many.epub': epub({ title: 'Too many', tags: tags(5100) }),
    'books/Two.epub': epub({ title: 'Two', tags: ['Fiction'] }),
    'books/Two.kepub': epub({ title: 'Two', tags: ['Adult'] }),
  });
  await ingest.start(['calibre', 'books']);
  expect(ingest.books).toHaveLength(5);
  expect(ingest.titlesFor(NO_ADULT)).toEqual(['Open']);
});

test('a book stays barred when its OPF and the catalogue are both lost before a scan', async () => {
  const ingest = new Ingest();
  ingest.write({
    'books/a/metadata.opf': opf({ title: 'Noir', tags: ['Adult'], identifiers: { uuid: uuid(1) } }),
    'books/a/Noir.txt': 'noir',
    'books/Open.txt': 'open',
    'plain/Old.txt': 'old',
  });
  await ingest.start(['books', 'plain']);
  await ingest.loseCatalog();
  rmSync(ingest.path('books/a/metadata.opf'));
  ingest.write({ 'plain/New.txt': 'new' });
  for (let rebuilds = 0; rebuilds < 2; rebuilds++) {
    await ingest.start();
    expect(ingest.titles).toContain('Noir');
    expect(ingest.titlesFor(NO_ADULT)).toEqual(['New', 'Old', 'Open']);
    await ingest.loseCatalog();
  }
  ingest.write({ 'books/a/metadata.opf': opf({ title: 'Noir' }) });
  await ingest.start();
  expect(ingest.titlesFor(NO_ADULT)).toContain('Noir');
});

test.for([
  [['all/books', 'all/db'], []],
  [['all/books', 'all/db'], ['all/db']],
  [['all'], []],
])(
  'book folders that come before their database, in %j after %j, are never unbarred',
  async ([roots, before]) => {
    const ingest = new Ingest();
    // More than a first scan shows early.
    const adult = numbered(210).map((book) => ({
      ...book,
      tags: ['Adult'],
      formats: { txt: Buffer.from(book.title) },
    }));
    CalibreLibrary.create(ingest.path('all/books'), [...adult, { title: 'Open' }]);
    ingest.move('all/books/metadata.db', 'all/db/metadata.db');
    for (const path of readdirSync(ingest.path('all/books'), { recursive: true, encoding: 'utf8' }))
      if (path.endsWith('.opf')) rmSync(ingest.path('all/books', path));
    if (before!.length > 0) expect((await ingest.start(before)).library.lacksBookFolders).toBe(true);

    await ingest.open(roots);
    const seen = new Set<string>();
    const look = () => ingest.titlesFor(NO_ADULT).forEach((title) => seen.add(title));
    const timer = setInterval(look, 10);
    await ingest.scan().finally(() => clearInterval(timer));
    look();
    expect([...seen]).toEqual(['Open']);
    expect(ingest.books).toHaveLength(211);
  },
);

test("folders that only look like Calibre's are listed whole, with their tags, alone or beside another library", async () => {
  const ingest = new Ingest();
  for (const [index, { title }] of numbered(205).entries()) {
    const folder = `books/${title} (${index})`;
    ingest.write({ [`${folder}/metadata.opf`]: opf({ title, tags: ['Kind'] }), [`${folder}/a.txt`]: title });
  }
  ingest.write({ 'other/Lone (1)/Lone.txt': 'lone' });
  await ingest.start(['books']);
  expect(ingest.books.filter(({ tags }) => tags.includes('Kind'))).toHaveLength(205);
  expect(ingest.titlesFor(NO_ADULT)).toHaveLength(100);
  await ingest.start(['other', 'books']);
  expect(ingest.books).toHaveLength(206);
});
