import { appendFileSync, chmodSync, cpSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { coverImage, epub, fb2, mobi, opf, pdf, zip } from '@anaquel/fixtures';
import { expect, onTestFinished, test } from 'vitest';
import { ScanJournal, Scans } from '../../src';
import { Ingest } from './harness';

const formatsOf = (ingest: Ingest, title: string) =>
  ingest
    .book(title)
    .files.map(({ format }) => format)
    .sort();

test('files of one name are one book, and each kind of file is listed', async () => {
  const ingest = new Ingest();
  ingest.write({
    'books/Book.epub': epub({ title: 'Three formats' }),
    'books/Book.PDF': pdf({ title: 'Microsoft Word - x.doc' }),
    'books/book.mobi': mobi({}),
    'books/Book.jpg': coverImage({}),
    'books/Zipped.fb2.zip': zip({ 'a.fb2': fb2({ title: 'Zipped FB2' }) }),
    'books/Scanned atlas.djvu': 'AT&T',
    'books/Manual.pdf': pdf({ title: 'Untitled' }),
    'books/.NET/.NET in Action.txt': 'text',
    'books/photo.png': coverImage({}),
  });
  await ingest.start(['books']);
  expect(ingest.titles).toEqual(['.NET in Action', 'Manual', 'Scanned atlas', 'Three formats', 'Zipped FB2']);
  expect(formatsOf(ingest, 'Three formats')).toEqual(['epub', 'mobi', 'pdf']);
  expect(ingest.book('Three formats').cover).toEqual({ kind: 'image', file: 'Book.jpg' });
});

test('a sidecar names its own book and no other', async () => {
  const ingest = new Ingest();
  ingest.write({
    'books/one/metadata.opf': opf({ title: 'From the folder' }),
    'books/one/From the fol.epub': epub({ title: 'Inside' }),
    'books/one/folder.pdf': pdf({}),
    'books/many/metadata.opf': opf({ title: 'Stray' }),
    'books/many/a.opf': opf({ title: 'Beside' }),
    'books/many/a.epub': epub({ title: 'A' }),
    'books/many/b.epub': epub({ title: 'B' }),
  });
  await ingest.start(['books']);
  expect(ingest.titles).toEqual(['B', 'Beside', 'From the folder']);
  expect(formatsOf(ingest, 'From the folder')).toEqual(['epub', 'pdf']);
});

test('books that share an identifier, a UUID or their bytes are different books, in a rebuild too', async () => {
  const ingest = new Ingest();
  const identifiers = { uuid: '11111111-2222-3333-4444-555555555555' };
  for (const name of 'abc') {
    ingest.write({
      [`books/${name}.epub`]: epub({ title: `Epub ${name}`, identifiers }),
      [`books/${name}/metadata.opf`]: opf({ title: `Opf ${name}`, identifiers }),
      [`books/${name}/book.txt`]: 'the same',
      [`books/copy ${name}.txt`]: 'the same',
    });
  }
  const { ids } = await ingest.start(['books']);
  expect(new Set(Object.values(ids)).size).toBe(9);
  await ingest.loseCatalog();
  expect((await ingest.start()).ids).toEqual(ids);
  await ingest.loseCatalog();
  cpSync(ingest.path('books'), ingest.path('copy'), { recursive: true });
  expect((await ingest.start(['copy'])).ids).toEqual(ids);
});

test('junk, the data folder and looping links are skipped, and links that leave are reported', async () => {
  const ingest = new Ingest();
  const junk = ['@eaDir/a.txt', '#recycle/a.txt', '.Trash-1000/files/a.txt', '._Real.epub', 'Next.epub.part'];
  ingest.write(Object.fromEntries(junk.map((name) => [`books/${name}`, 'junk'])));
  ingest.write({
    'books/sub/Real.txt': 'x',
    'books/.annex/1a.txt': 'y',
    'private/Secret.txt': 'z',
    'books/data/a.txt': 'a',
  });
  const link = (target: string, name: string) => symlinkSync(ingest.path(target), ingest.path('books', name));
  link('books', 'sub/loop');
  link('books/sub/Real.txt', 'Alias.txt');
  link('books/.annex/1a.txt', 'Annexed.txt');
  link('private', 'outside');
  link('private/Secret.txt', 'Secret.txt');
  link('books/Self.txt', 'Self.txt');
  await ingest.start(['books'], { DATA_DIR: ingest.path('books/data') });
  expect(ingest.titles).toEqual(['Annexed', 'Real']);
  expect(ingest.problems).toEqual({ outside: 'outside', 'Secret.txt': 'outside', 'Self.txt': 'unreadable' });
});

test('bad files are reported until they are mended, and everything else is indexed', async () => {
  const ingest = new Ingest();
  const whole = epub({ title: 'Mended' });
  ingest.write({
    'books/Good.epub': epub({ title: 'Good' }),
    'books/Good.pdf': '',
    'books/Cut.epub': whole.subarray(0, 200),
    'books/Empty.epub': '',
    [`books/${'deep/'.repeat(65)}Lost.txt`]: 'x',
  });
  await ingest.start(['books']);
  const lasting = {
    'Good.pdf': 'empty',
    'Empty.epub': 'empty',
    ['deep/'.repeat(65).slice(0, -1)]: 'too-deep',
  };
  await ingest.start();
  expect(ingest.problems).toEqual({ ...lasting, 'Cut.epub': 'damaged' });
  expect(ingest.titles).toEqual(['Good']);
  expect(formatsOf(ingest, 'Good')).toEqual(['epub']);
  ingest.write({ 'books/Cut.epub': whole });
  await expect.poll(() => ingest.problems).toEqual(lasting);
  await expect.poll(() => ingest.titles).toEqual(['Good', 'Mended']);
});

test.runIf(process.platform === 'linux')('a name that is not UTF-8 is reported', async () => {
  const ingest = new Ingest();
  ingest.write({ 'books/Good.txt': 'x' });
  writeFileSync(Buffer.from(ingest.path('books/años.txt'), 'latin1'), 'x');
  await ingest.start(['books']);
  const { items } = ingest.get(ScanJournal).problems(ingest.library.id, { limit: 5 });
  expect(items).toMatchObject([{ detail: expect.stringContaining('UTF-8'), listed: false }]);
});

test('a folder without read permission is reported, and its books stay', async (context) => {
  const ingest = new Ingest();
  if (process.geteuid?.() === 0) {
    chmodSync(ingest.folder.path, 0o777);
    process.seteuid!(65_534);
    onTestFinished(() => process.seteuid!(0));
  }
  ingest.write({ 'books/Open.txt': 'x', 'books/closed/deeper/Kept.txt': 'y' });
  await ingest.start(['books']);
  context.skip(
    process.getuid?.() === 0 && ingest.library.problem !== null,
    'only root can run this Node or read this checkout',
  );
  chmodSync(ingest.path('books/closed'), 0);
  await ingest.scan();
  expect(ingest.problems).toEqual({ closed: 'unreadable' });
  expect(ingest.titles).toEqual(['Kept', 'Open']);
  chmodSync(ingest.path('books/closed'), 0o755);
  await ingest.scan();
  expect(ingest.problems).toEqual({});
});

test('a file that is still being copied is picked up when it is whole', async () => {
  const ingest = new Ingest();
  ingest.write({ 'books/Whole.txt': 'x', 'books/Growing.txt': 'x' });
  const copying = setInterval(() => appendFileSync(ingest.path('books/Growing.txt'), 'x'), 20);
  await ingest.start(['books']).finally(() => clearInterval(copying));
  expect(ingest.titles).toEqual(['Whole']);
  await expect
    .poll(() => ingest.book('Growing')?.files[0]?.size)
    .toBe(statSync(ingest.path('books/Growing.txt')).size);
});

test('a file whose reading once stopped a scan is listed by its name', async () => {
  const ingest = new Ingest();
  ingest.write({ 'books/Monster.epub': epub({ title: 'Opened' }) });
  await ingest.start(['books']);
  const problem = {
    path: 'Monster.epub',
    version: ingest.book('Opened').version,
    cause: 'too-slow',
    detail: '',
  };
  ingest.get(ScanJournal).record(ingest.library.id, { problems: [{ ...problem, effect: 'unopened' }] });
  await ingest.loseCatalog();
  await ingest.start();
  expect(ingest.titles).toEqual(['Monster']);
  expect(ingest.problems).toEqual({ 'Monster.epub': 'too-slow' });
});

test('a folder of our own is scanned at once, and its books are arrivals', async () => {
  const ingest = new Ingest();
  ingest.write({ 'books/Other.txt': 'x' });
  await ingest.open(['books']);
  ingest.get(Scans).addOwnFolder('inbox', 'Inbox', ingest.path('data/inbox'));
  await ingest.scan();
  ingest.write({ 'data/inbox/ana/Sent.epub': epub({ title: 'Sent' }) });
  await ingest.get(Scans).request('inbox');
  expect(ingest.get(ScanJournal).bookAt('inbox', 'ana/Sent.epub')).toBe(ingest.ids['Sent']);
  expect(ingest.arrivals).toEqual(['Sent']);
});
