import { setImmediate } from 'node:timers/promises';
import { WHOLE_CATALOG } from '@anaquel/contracts';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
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
