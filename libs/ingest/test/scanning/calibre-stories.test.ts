import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { type CalibreBook, CalibreLibrary } from '@anaquel/fixtures';
import { describe, expect, test } from 'vitest';
import { Scans } from '../../src';
import { Ingest, numbered } from './harness';

async function scanned(books: CalibreBook[]) {
  const ingest = new Ingest();
  const library = CalibreLibrary.create(ingest.path('library'), books);
  await ingest.start(['library']);
  return { ingest, library, ids: ingest.ids };
}

test('an add, an edit, a new format and a delete show without being asked for', async () => {
  const { ingest, library, ids } = await scanned(numbered(3));
  library.add({ title: 'Added' });
  await expect.poll(() => ingest.titles).toContain('Added');
  library.edit(1, { title: 'Edited', authors: ['Somebody Else'] });
  await expect.poll(() => ingest.ids['Edited']).toBe(ids['Book 1']);
  library.setFormat(2, 'pdf', 'a pdf');
  await expect.poll(() => ingest.book('Book 2').files).toHaveLength(2);
  library.remove(3);
  await expect.poll(() => ingest.titles).toEqual(['Added', 'Book 2', 'Edited']);
  expect(ingest.arrivals).toEqual(['Added']);
});

test('the poll finds an edit that no watch sees', async () => {
  const ingest = new Ingest();
  const elsewhere = CalibreLibrary.create(ingest.path('share'), numbered(1));
  mkdirSync(ingest.path('library'));
  symlinkSync(ingest.path('share/metadata.db'), ingest.path('library/metadata.db'));
  await ingest.start(['library'], { LIBRARY_POLL_SECONDS: '1' });
  elsewhere.add({ title: 'Added' });
  await expect.poll(() => ingest.titles).toEqual(['Added', 'Book 1']);
});

test('only what changed is read, and a file replaced by one of its size gets a new version', async () => {
  const { ingest, library } = await scanned(numbered(5));
  const { version } = ingest.book('Book 2').files[0]!;
  await ingest.stop();
  library.setFormat(2, 'epub', 'Boom 2');
  library.change((db) => db.exec('INSERT INTO metadata_dirtied (book) VALUES (1)'));
  await ingest.start();
  expect(ingest.library.lastScan).toMatchObject({ added: 0, changed: 1, removed: 0, fromScratch: false });
  expect(ingest.book('Book 2').files[0]!.version).not.toBe(version);
});

test('each book of a bulk edit is changed once, be it among the latest or not', async () => {
  const { ingest, library } = await scanned(numbered(130).map((book) => ({ ...book, tags: ['Old'] })));
  await ingest.stop();
  for (let number = 1; number <= 120; number++)
    library.edit(number, { title: `Edited ${number}`, tags: number % 2 ? ['Old'] : [] });
  await ingest.start();
  expect(ingest.library.lastScan).toMatchObject({ added: 0, changed: 120, removed: 0 });
  expect(ingest.titles.filter((title) => title.startsWith('Edited'))).toHaveLength(120);
  expect(ingest.books.filter(({ tags }) => tags.length === 0)).toHaveLength(60);
});

test('a deleted book comes back with its id, and is no arrival', async () => {
  const { ingest, library, ids } = await scanned(numbered(3));
  const backup = readFileSync(ingest.path('library/metadata.db'));
  library.remove(2);
  await ingest.scan();
  expect(ingest.titles).toEqual(['Book 1', 'Book 3']);
  writeFileSync(ingest.path('library/metadata.db'), backup);
  await ingest.scan();
  expect(ingest.ids).toEqual(ids);
  expect(ingest.arrivals).toEqual([]);
});

describe('ids', () => {
  test('survive another path and a rebuild, in which only the new book arrives', async () => {
    const { ingest, library, ids } = await scanned(numbered(3));
    const libraryId = ingest.library.id;
    await ingest.loseCatalog();
    library.add({ title: 'Added' });
    cpSync(library.root, ingest.path('mounted elsewhere'), { recursive: true });
    await ingest.start(['mounted elsewhere']);
    expect(ingest.libraries).toMatchObject([{ id: libraryId, name: 'mounted elsewhere', books: 4 }]);
    expect(ingest.ids).toMatchObject(ids);
    expect(ingest.arrivals).toEqual(['Added']);
  });

  test('differ between clones, and stay when both move', async () => {
    const { ingest, library, ids } = await scanned(numbered(2));
    cpSync(library.root, ingest.path('clone'), { recursive: true });
    await ingest.start(['clone', 'library']);
    const places = () =>
      ingest.books
        .map(({ id, libraryId }) => `${id} in ${ingest.libraries.find((one) => one.id === libraryId)!.name}`)
        .sort();
    const before = places();
    expect(before).toHaveLength(4);
    expect(before).toContain(`${ids['Book 1']} in library`);
    await ingest.stop();
    mkdirSync(ingest.path('moved'));
    for (const name of ['clone', 'library']) renameSync(ingest.path(name), ingest.path('moved', name));
    await ingest.start(['moved/clone', 'moved/library']);
    expect(places()).toEqual(before);
  });

  test('follow two libraries that trade paths', async () => {
    const ingest = new Ingest();
    CalibreLibrary.create(ingest.path('a'), numbered(2));
    CalibreLibrary.create(ingest.path('b'), numbered(3, 10));
    await ingest.start(['a', 'b']);
    const { ids, libraries } = ingest;
    await ingest.stop();
    for (const [from, to] of ['ax', 'ba', 'xb']) renameSync(ingest.path(from!), ingest.path(to!));
    await ingest.start();
    expect(ingest.libraries.map(({ id }) => id)).toEqual(libraries.map(({ id }) => id).reverse());
    expect(ingest.ids).toEqual(ids);
  });

  test('stay apart for books with one UUID or none, whichever is deleted', async () => {
    const uuid = '11111111-2222-3333-4444-555555555555';
    const { ingest, library, ids } = await scanned(
      numbered(5).map((book, index) => ({ ...book, uuid: index < 3 ? uuid : '' })),
    );
    expect(new Set(Object.values(ids)).size).toBe(5);
    library.remove(1, 3);
    await ingest.scan();
    await ingest.loseCatalog();
    await ingest.start();
    expect(ingest.ids).toEqual({ 'Book 2': ids['Book 2'], 'Book 4': ids['Book 4'], 'Book 5': ids['Book 5'] });
  });

  test('are the same from the OPFs, once the owner confirms that the database is gone', async () => {
    const ingest = new Ingest();
    CalibreLibrary.create(ingest.path('library'), numbered(3), { opfs: true });
    const { ids } = await ingest.start(['library']);
    rmSync(ingest.path('library/metadata.db'));
    await ingest.scan();
    expect(ingest.library).toMatchObject({ state: 'offline', reason: 'no-database' });
    await ingest.get(Scans).confirmDeletion(ingest.library.id);
    expect(ingest.library).toMatchObject({ state: 'online', kind: 'folder' });
    expect(ingest.ids).toEqual(ids);
    expect(ingest.arrivals).toEqual([]);
  });
});

describe('a Calibre library inside a folder', () => {
  async function nested() {
    const ingest = new Ingest();
    ingest.write({ 'books/Loose.txt': 'loose' });
    const library = CalibreLibrary.create(ingest.path('books/shelf/Calibre'), numbered(2));
    await ingest.start(['books']);
    return { ingest, library };
  }

  test('is a library of its own, kept in step', async () => {
    const { ingest, library } = await nested();
    expect(ingest.libraries).toMatchObject([
      { name: 'books', kind: 'folder', books: 1 },
      { name: 'Calibre', kind: 'calibre', books: 2 },
    ]);
    library.add({ title: 'Added' });
    await expect.poll(() => ingest.titles).toEqual(['Added', 'Book 1', 'Book 2', 'Loose']);
    await ingest.open();
    expect(ingest.titles).toHaveLength(4);
  });

  test('keeps its ids when it is renamed, or named beside its parent', async () => {
    const { ingest, library } = await nested();
    const { ids } = ingest;
    await ingest.stop();
    renameSync(library.root, ingest.path('books/Renamed'));
    await ingest.start();
    expect(ingest.libraries).toMatchObject([{ name: 'books' }, { name: 'Renamed', state: 'online' }]);
    expect(ingest.ids).toEqual(ids);
    await ingest.start(['books', 'books/Renamed']);
    expect(ingest.books).toHaveLength(3);
    expect(ingest.ids).toEqual(ids);
  });

  test('goes offline when it is removed, and away once that is confirmed', async () => {
    const { ingest, library } = await nested();
    rmSync(library.root, { recursive: true });
    await ingest.scan();
    expect(ingest.libraries[1]).toMatchObject({ state: 'offline', books: 2 });
    await ingest.get(Scans).confirmDeletion(ingest.libraries[1]!.id);
    await ingest.start();
    expect(ingest.libraries).toHaveLength(1);
    expect(ingest.titles).toEqual(['Loose']);
  });
});

test('books whose UUIDs differ only in case stay apart', async () => {
  const uuid = 'abcdef11-2222-3333-4444-555555555555';
  const { ingest } = await scanned([
    { title: 'Lower', uuid },
    { title: 'Upper', uuid: uuid.toUpperCase() },
  ]);
  expect(ingest.titles).toEqual(['Lower', 'Upper']);
});
