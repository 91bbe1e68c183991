import { execFileSync } from 'node:child_process';
import { closeSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { CalibreLibrary, epub } from '@anaquel/fixtures';
import { describe, expect, test } from 'vitest';
import { Scans } from '../../src';
import { LibraryRegistry } from '../../src/libraries/library-registry';
import { Ingest, numbered } from './harness';

async function scanned(database: boolean) {
  const ingest = new Ingest();
  const library = CalibreLibrary.create(ingest.path('library'), numbered(10), { database });
  const { ids } = await ingest.start(['library']);
  const unmount = () => renameSync(library.root, ingest.path('disk'));
  const mount = () => renameSync(ingest.path('disk'), library.root);
  const confirm = async (shown?: number) => ingest.get(Scans).confirmDeletion(ingest.library.id, shown);
  return { ingest, library, ids, unmount, mount, confirm };
}

describe.each([
  ['a Calibre library', true],
  ['a folder', false],
])('%s', (_, database) => {
  test.each(['missing', 'empty'])(
    'that is %s is offline until it returns, and loses nothing',
    async (how) => {
      const { ingest, library, ids, unmount, mount } = await scanned(database);
      unmount();
      if (how === 'empty') mkdirSync(library.root);
      await expect.poll(() => ingest.library.state).toBe('offline');
      await ingest.start(undefined, { LIBRARY_POLL_SECONDS: '1' });
      expect(ingest.library).toMatchObject({ state: 'offline', books: 10, vanished: 10 });
      expect(ingest.ids).toEqual(ids);
      mount();
      await expect.poll(() => ingest.events('online')).toHaveLength(1);
      expect(ingest.heard.map(([event]) => event)).toEqual(['offline', 'online']);
      expect(ingest.ids).toEqual(ids);
    },
  );

  test('that is mostly gone waits for the owner to confirm it', async () => {
    const { ingest, library, confirm } = await scanned(database);
    await ingest.stop();
    library.remove(1, 2, 3, 4, 5, 6, 7);
    await ingest.start();
    expect(ingest.library).toMatchObject({ reason: 'mostly-gone', books: 10, vanished: 7 });
    await confirm();
    expect(ingest.library).toMatchObject({ state: 'online', books: 3, vanished: 0 });
  });

  test('keeps its books if the disk goes between the warning and the confirmation', async () => {
    const { ingest, library, unmount, confirm } = await scanned(database);
    await ingest.stop();
    library.remove(1, 2, 3, 4, 5, 6, 7);
    await ingest.start();
    unmount();
    mkdirSync(library.root);
    await confirm();
    expect(ingest.library).toMatchObject({ state: 'offline', books: 10 });
  });

  test('removes no more books than the owner was shown', async () => {
    const { ingest, library, unmount, confirm } = await scanned(database);
    await ingest.stop();
    library.remove(1, 2, 3, 4, 5, 6, 7);
    await ingest.start();
    unmount();
    await ingest.scan();
    for (const shown of [7, undefined]) await expect(confirm(shown)).rejects.toThrow('books=10');
    expect(ingest.library.books).toBe(10);
    await confirm(10);
    expect(ingest.library.books).toBe(0);
  });

  test.each([false, true])('shows nothing of another disk at its path (catalogue lost: %s)', async (lost) => {
    const { ingest, library, ids, unmount, mount } = await scanned(database);
    await (lost ? ingest.loseCatalog() : ingest.stop());
    unmount();
    CalibreLibrary.create(library.root, numbered(25, 100), { database });
    await ingest.start();
    await ingest.scan();
    expect(ingest.library).toMatchObject({ state: 'offline', vanished: 10 });
    expect(ingest.ids).toEqual(lost ? {} : ids);
    rmSync(library.root, { recursive: true });
    mount();
    await ingest.scan();
    expect(ingest.library.state).toBe('online');
    expect(ingest.ids).toEqual(ids);
  });

  test('is offline, not empty, when the catalogue is rebuilt while its disk is away', async () => {
    const { ingest, library, ids, unmount, mount } = await scanned(database);
    await ingest.loseCatalog();
    unmount();
    mkdirSync(library.root);
    expect((await ingest.start()).library.state).toBe('offline');
    mount();
    await ingest.scan();
    expect(ingest.ids).toEqual(ids);
    expect(ingest.arrivals).toEqual([]);
  });
});

test('other books under the same file names are another disk, and the same books under other names are not', async () => {
  const ingest = new Ingest();
  const fill = (folder: string, from: number) =>
    numbered(6, from).forEach((book, index) =>
      ingest.write({ [`${folder}/${index}.epub`]: epub({ ...book, padding: from }) }),
    );
  fill('books/a', 1);
  const { ids } = await ingest.start(['books']);
  await ingest.stop();
  ingest.move('books/a', 'books/b');
  expect((await ingest.start()).library.state).toBe('online');
  await ingest.stop();
  fill('books/b', 100);
  expect((await ingest.start()).library.state).toBe('offline');
  expect(ingest.ids).toEqual(ids);
});

test('a damaged metadata.db takes nothing away', async () => {
  const { ingest } = await scanned(true);
  writeFileSync(
    ingest.path('library/metadata.db'),
    'not a database, though long enough to be one'.repeat(50),
  );
  await ingest.scan();
  expect(ingest.library).toMatchObject({ reason: 'unreadable', books: 10, vanished: 0 });
  expect(ingest.library.problem).toContain('metadata.db is damaged');
});

test('another Calibre library at the same path is not shown until the owner confirms it', async () => {
  const { ingest, library, ids, unmount, confirm } = await scanned(true);
  await ingest.stop();
  unmount();
  CalibreLibrary.create(library.root, [{ title: 'Quick Start Guide' }]);
  await ingest.start();
  expect(ingest.library.problem).toContain('another Calibre library');
  expect(ingest.ids).toEqual(ids);
  await confirm();
  expect(ingest.titles).toEqual(['Quick Start Guide']);
  expect(ingest.arrivals).toEqual([]);
});

test.skipIf(process.platform === 'win32')(
  'a library that hangs holds up no other, and comes back',
  async () => {
    const ingest = new Ingest();
    CalibreLibrary.create(ingest.path('hung'), numbered(2));
    CalibreLibrary.create(ingest.path('fine'), numbered(1, 3));
    // Opening a pipe with no writer blocks as a dead mount does.
    const pipe = ingest.path('hung/metadata.db-journal');
    execFileSync('mkfifo', [pipe]);
    await ingest.open(['hung', 'fine']);
    ingest.get(LibraryRegistry).all()[0]!.patienceMs = 1500;
    await ingest.scan();
    await ingest.scan();
    try {
      expect(ingest.libraries).toMatchObject([{ reason: 'unresponsive' }, { state: 'online', books: 1 }]);
    } finally {
      const writer = openSync(pipe, 'r+');
      rmSync(pipe);
      closeSync(writer);
    }
    await expect.poll(() => ingest.library).toMatchObject({ state: 'online', books: 2 });
  },
);
