import { CalibreLibrary } from '@anaquel/fixtures';
import { describe, expect, test } from 'vitest';
import { IngestEvents } from '../../src';
import { RenameNews } from '../../src/store/rename-news';
import { Ingest } from './harness';

async function stopped(database: boolean) {
  const ingest = new Ingest();
  const books = [
    { title: 'One', tags: ['Adult', 'Novel'] },
    { title: 'Two', tags: ['Adult', 'Novel', 'Mature'] },
    { title: 'Three', tags: ['Novel', 'Kids'] },
  ];
  const library = CalibreLibrary.create(ingest.path('library'), books, { database });
  await (await ingest.start(['library'])).stop();
  return { ingest, library, renames: () => ingest.events('tagsRenamed').flat() };
}

describe.each([
  ['Calibre', true],
  ['an OPF tree', false],
])('in %s', (_, database) => {
  test('a rename is told before any book with the new tag is written', async () => {
    const { ingest, library, renames } = await stopped(database);
    library.renameTag('Adult', '18+');
    library.add({ title: 'New', tags: ['18+'] });
    await ingest.open();
    let tagsWhenTold: string[] = [];
    ingest
      .get(IngestEvents)
      .on('tagsRenamed', () => (tagsWhenTold = ingest.books.flatMap(({ tags }) => tags)));
    await ingest.scan();
    expect(renames()).toEqual([{ from: 'Adult', to: ['18+'] }]);
    expect(tagsWhenTold).toContain('Adult');
    expect(tagsWhenTold).not.toContain('18+');
    expect(ingest.book('One').tags).toContain('18+');
  });

  test('a merge is told, and a tag that is gone with no successor', async () => {
    const { ingest, library, renames } = await stopped(database);
    library.renameTag('Adult', 'Mature');
    library.edit(3, { tags: ['Novel'] });
    await ingest.start();
    expect(renames()).toEqual([
      { from: 'Adult', to: ['Mature'] },
      { from: 'Kids', to: [] },
    ]);
  });

  test("retagging one book, or deleting a tag's last book, is no rename", async () => {
    const { ingest, library, renames } = await stopped(database);
    library.edit(1, { tags: ['Classic', 'Novel'] });
    library.remove(3);
    await ingest.start();
    expect(renames()).toEqual([]);
    expect(ingest.book('One').tags).toContain('Classic');
  });
});

test('the renamed books are not written while a listener fails', async () => {
  const { ingest, library } = await stopped(true);
  library.renameTag('Adult', '18+');
  await ingest.open();
  ingest.get(IngestEvents).once('tagsRenamed', () => {
    throw new Error('Cannot save');
  });
  await ingest.scan();
  expect(ingest.library.problem).toBe('Cannot save');
  expect(ingest.book('One').tags).toContain('Adult');
  await ingest.scan();
  expect(ingest.library.problem).toBeNull();
  expect(ingest.book('One').tags).toContain('18+');
});

test("a rebuild tells a rename by Calibre's own tag ids", async () => {
  const { ingest, library, renames } = await stopped(true);
  library.renameTag('Adult', '18+');
  await ingest.loseCatalog();
  await ingest.start();
  expect(renames()).toEqual([{ from: 'Adult', to: ['18+'] }]);
});

test('a rename that nobody heard is told once at the next start', async () => {
  const { ingest, library, renames } = await stopped(true);
  library.renameTag('Adult', '18+');
  await ingest.open();
  ingest.get(IngestEvents).removeAllListeners();
  await ingest.scan();
  for (let start = 0; start < 2; start++) {
    await ingest.open();
    ingest.get(RenameNews).onApplicationBootstrap();
  }
  expect(renames()).toEqual([{ from: 'Adult', to: ['18+'] }]);
});
