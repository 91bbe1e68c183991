import { setImmediate } from 'node:timers/promises';
import { WHOLE_CATALOG } from '@anaquel/contracts';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { openCatalog, record, type TestCatalog, write } from './test-catalog';

const books = Array.from({ length: 6000 }, (_, at) =>
  record(`Book ${at}`, { authors: ['Ana Love', `Author ${at}`], tags: [at % 5 < 2 ? 'Horror' : 'Kids'] }),
);
let library: TestCatalog;

beforeEach(async () => {
  library = await openCatalog(books);
});
afterEach(() => library.close());

describe.each([
  { limits: { barredTags: ['Horror'] }, seenTag: 'Kids', seen: 3600 },
  { limits: { allowedTags: ['Horror'] }, seenTag: 'Horror', seen: 2400 },
])('counting names for a reader with $limits', ({ limits, seenTag, seen }) => {
  const scope = { ...WHOLE_CATALOG, ...limits };
  const authors = (cursor?: string) =>
    library.catalog.names(scope, 'author', { sort: 'books', limit: 100, cursor });

  test('lets other requests in, and gives two readers at once the same answer', async () => {
    const both = Promise.all([authors(), authors()]);
    expect(await Promise.race([both, setImmediate('another request')])).toBe('another request');
    const [first, second] = await both;
    expect(first.items[0]).toMatchObject({ name: 'Ana Love', books: seen });
    expect(second).toEqual(first);
    expect(await library.all(authors)).toHaveLength(seen + 1);
  });

  test('ends, and is right, though a scan keeps changing the catalogue', async () => {
    let added = 0;
    let page;
    for (const counting = authors(); !page; page = await Promise.race([counting, setImmediate()])) {
      write(library.writer, [record('New', { authors: ['Ana Love'], tags: [seenTag] })]);
      added++;
    }
    expect(page.items[0]).toMatchObject({ name: 'Ana Love', books: seen + added });
  });
});

test('thirty differently scoped readers are counted one step at a time, and only once', async () => {
  const own = Array.from({ length: 30 }, (_, at) =>
    record('Own', { authors: ['Ana Love'], tags: [`Own ${at}`] }),
  );
  write(library.writer, own);
  const everybody = () =>
    Promise.all(
      own.map(({ tags }) =>
        library.catalog.names({ ...WHOLE_CATALOG, barredTags: ['Horror', ...tags] }, 'author', {
          sort: 'books',
        }),
      ),
    );
  const counting = everybody();
  const reads = vi.spyOn(library.database, 'read');
  let [pages, mostInOneTurn] = [undefined as Awaited<typeof counting> | undefined, 0];
  for (; !pages; reads.mockClear()) {
    pages = await Promise.race([counting, setImmediate(undefined)]);
    mostInOneTurn = Math.max(mostInOneTurn, reads.mock.calls.length);
  }
  expect(mostInOneTurn).toBeLessThanOrEqual(3);
  expect(pages.map(({ items }) => items[0]?.books)).toEqual(own.map(() => 3600 + 29));
  expect(await Promise.race([everybody(), setImmediate('counted again')])).toEqual(pages);
});
