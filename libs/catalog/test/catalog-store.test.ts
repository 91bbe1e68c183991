import { readFileSync, writeFileSync } from 'node:fs';
import { WHOLE_CATALOG } from '@anaquel/contracts';
import Database from 'better-sqlite3';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { CatalogDatabase, CatalogWriter } from '../src';
import { openCatalog, record, type TestCatalog, write } from './test-catalog';

let library: TestCatalog;
beforeEach(async () => void (library = await openCatalog()));
afterEach(() => library.close());

test("a book's formats come best first", () => {
  const files = ['djvu', 'cbz', 'pdf', 'epub'].map((format) => ({
    format,
    name: format,
    size: 1,
    version: '1',
  }));
  const book = record('Dune', { files });
  write(library.writer, [book]);
  const listed = library.catalog.book(WHOLE_CATALOG, book.id)?.files.map(({ format }) => format);
  expect(listed).toEqual(['epub', 'pdf', 'cbz', 'djvu']);
});

test('a missing book leaves every list, is still known, and comes back', async () => {
  const { writer, catalog } = library;
  const book = record('Dune', { authors: ['Frank Herbert'], tags: ['Sand'], folder: 'Herbert' });
  write(writer, [book]);
  expect([...writer.idsTagged('main', 'Sand')]).toEqual([book.id]);
  writer.markMissing([book.id]);

  expect([library.titles('dune'), (await catalog.names(WHOLE_CATALOG, 'author', {})).items]).toEqual([
    [],
    [],
  ]);
  expect([catalog.book(WHOLE_CATALOG, book.id), writer.count('main')]).toEqual([null, 0]);
  expect([...writer.known('main')]).toEqual([{ id: book.id, version: '1', missing: true, outdated: false }]);
  expect(writer.peek(book.id)).toMatchObject({ folder: 'Herbert', tags: ['Sand'] });

  write(writer, [book]);
  expect([library.titles('dune'), writer.count('main')]).toEqual([['Dune'], 1]);
});

test('reindexing derives everything again from the stored books, and leaves the missing ones out', async () => {
  const { writer, catalog } = library;
  const series = { name: 'Dune', index: 2 };
  const kept = record('Dune Messiah', { authors: ['Frank Herbert'], series, tags: ['Sand'], rating: 8 });
  const gone = record('Dune Atlas');
  write(writer, [kept, gone]);
  writer.markMissing([gone.id]);
  const read = async () => [
    catalog.book(WHOLE_CATALOG, kept.id),
    library.titles('dune'),
    await catalog.names(WHOLE_CATALOG, 'author', { q: 'herb' }),
    [...writer.known('main')],
  ];
  const before = await read();
  const sql = new Database(library.database.file);
  sql.exec("INSERT INTO head (head) VALUES ('delete-all'); INSERT INTO body (body) VALUES ('delete-all')");
  sql.exec("UPDATE names SET words = 'other folding'").close();
  expect(library.titles('dune')).toEqual([]);

  writer.reindex();
  expect(await read()).toEqual(before);
});

test('a batch that fails leaves nothing behind', () => {
  expect(() => write(library.writer, [record('Good'), record('Bad', { version: null as never })])).toThrow();
  write(library.writer, [record('Later')]);
  expect(library.titles('')).toEqual(['Later']);
});

test('the next scan learns the words of one that was cut off, and of a small edit', () => {
  write(
    library.writer,
    Array.from({ length: 200 }, () => record('Middlemarch')),
  );
  const next = new CatalogWriter(library.database.file);
  next.finish();
  write(next, [record('Persuasion', { description: 'A baronet retrenches.' })]);
  next.finish();
  next.close();
  expect(['midlemarch', 'persuasoin', 'barronet'].map((q) => library.titles(q)[0])).toEqual([
    'Middlemarch',
    'Persuasion',
    'Persuasion',
  ]);
});

test('a series comes in reading order, and the next volume skips other editions and hidden books', () => {
  const volume = (title: string, index: number | null) =>
    record(title, { id: title, series: { name: 'Saga', index } });
  write(library.writer, [
    volume('ten', 10),
    volume('extra', null),
    volume('half', 1.5),
    volume('zero', 0),
    volume('nought', 0),
    volume('two', 2),
  ]);
  library.hidden.hide('two');
  const next = (id: string) =>
    library.catalog.nextInSeries(WHOLE_CATALOG, library.catalog.book(WHOLE_CATALOG, id)!)?.id;

  expect(library.titles('', { series: 'saga' })).toEqual(['nought', 'zero', 'half', 'ten', 'extra']);
  expect(['nought', 'half', 'ten', 'extra'].map(next)).toEqual(['half', 'ten', undefined, undefined]);
});

test('books of a library that is no longer served never show', () => {
  write(library.writer, [record('Dune')]);
  library.libraries.replace([]);
  expect([library.titles('dune'), library.titles('')]).toEqual([[], []]);
});

test('a file that is not a database is replaced at start', async () => {
  library.writer.close();
  await library.database.onApplicationShutdown();
  writeFileSync(library.database.file, 'not a database'.repeat(1000));
  const database = await CatalogDatabase.open(library.folder);
  expect(database.read([], (catalog) => catalog.allOf('library'))).toEqual([]);
  await database.onApplicationShutdown();
});

test('damage met by a read is reported once, and a reset gives an empty catalogue that keeps state.db', async () => {
  const { database, writer } = library;
  write(
    writer,
    Array.from({ length: 300 }, (_, at) => record(`Book ${at}`, { description: 'words '.repeat(200) })),
  );
  writer.finish();
  writer.close();
  library.hidden.hide('kept');
  const bytes = readFileSync(database.file);
  writeFileSync(database.file, bytes.fill(0xff, bytes.length / 2));
  const damaged = vi.fn();
  database.on('damaged', damaged);

  for (const q of ['', 'book']) expect(() => library.titles(q)).toThrow(/being rebuilt/);
  expect(damaged).toHaveBeenCalledOnce();
  await database.reset();
  expect([library.titles(''), library.hidden.ids()]).toEqual([[], ['kept']]);
});
