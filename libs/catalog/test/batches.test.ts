import { WHOLE_CATALOG } from '@anaquel/contracts';
import { expect, onTestFinished, test } from 'vitest';
import { openCatalog, record, write } from './test-catalog';

async function open() {
  const library = await openCatalog();
  onTestFinished(() => library.close());
  const tags = async () =>
    (await library.catalog.names(WHOLE_CATALOG, 'tag', {})).items.map(({ name, books }) => [name, books]);
  return { ...library, tags };
}

test('only the last record of an id in a batch is listed, found and counted', async () => {
  const library = await open();
  write(library.writer, [
    record('Draft', { id: 'one', tags: ['Early', 'Kept'], description: 'abandoned' }),
    record('Other', { tags: ['Kept'] }),
    record('Second', { id: 'one', tags: ['Middle'] }),
    record('Final', { id: 'one', tags: ['Late', 'Kept'], description: 'finished' }),
  ]);
  expect(['', 'abandoned', 'finished'].map((q) => library.titles(q))).toEqual([
    ['Final', 'Other'],
    [],
    ['Final'],
  ]);
  expect(await library.tags()).toEqual([
    ['Kept', 2],
    ['Late', 1],
  ]);
});

test('names are counted across a batch with thousands of them, and again when it is rewritten', async () => {
  const library = await open();
  const books = (tag: (at: number) => string) =>
    Array.from({ length: 2500 }, (_, at) =>
      record(`Book ${at}`, { id: `n${at}`, authors: [`Author ${at}`], tags: [tag(at)] }),
    );
  write(
    library.writer,
    books((at) => (at % 5 ? 'Common' : 'Rare')),
  );
  expect(await library.tags()).toEqual([
    ['Common', 2000],
    ['Rare', 500],
  ]);

  write(
    library.writer,
    books((at) => (at % 5 ? 'Common' : 'Renamed')),
  );
  library.writer.markMissing(['n0', 'n1', 'n1', 'unknown']);
  library.writer.markMissing(['n0']);
  expect(await library.tags()).toEqual([
    ['Common', 1999],
    ['Renamed', 499],
  ]);
  expect(library.writer.count('main')).toBe(2498);
});
