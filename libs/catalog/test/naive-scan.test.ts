import { BOOK_SORTS, type Scope, WHOLE_CATALOG } from '@anaquel/contracts';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type BookQuery, type BookRecord, fold } from '../src';
import { openCatalog, record, type TestCatalog, write } from './test-catalog';

const WORDS = ['the', 'the', 'the', 'then', 'sea', 'seal', 'war', 'warm', 'love', 'king', 'of', 'año'];
const TAGS = ['Kids', 'Horror', 'Sea stories', 'Poetry'];
const word = fc.constantFrom(...WORDS);
const text = (maxLength: number) =>
  fc.array(word, { minLength: 1, maxLength }).map((words) => words.join(' '));
const maybe = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined, freq: 2 });
const rarely = <Value>(value: fc.Arbitrary<Value>) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 4 }, value);

const book = fc
  .record({
    title: text(5),
    authors: fc.subarray(['Stephen King', 'Ana Love', 'Homer'], { maxLength: 2 }),
    series: fc.option(fc.record({ name: fc.constantFrom('Sea War', 'Dune'), index: fc.option(fc.nat(9)) }), {
      freq: 2,
    }),
    tags: fc.subarray(TAGS, { maxLength: 2 }),
    description: fc.option(text(8)),
    language: fc.constantFrom('en', 'en', 'es', null),
    year: fc.option(fc.integer({ min: 1990, max: 1994 })),
    rating: fc.option(fc.nat(10)),
    addedAt: fc.nat(50),
    libraryId: fc.constantFrom('main', 'main', 'other', 'unserved'),
  })
  .map(({ title, ...rest }) => record(title, { id: '', ...rest }));

const scopes = fc.oneof(
  fc.constant(WHOLE_CATALOG),
  fc.record({
    libraries: fc.option(fc.subarray(['main', 'other', 'unserved']), { freq: 2 }),
    allowedTags: fc.option(fc.subarray(TAGS), { freq: 2 }),
    barredTags: fc.subarray(TAGS, { maxLength: 2 }),
  }),
);
const queries = fc.record({
  q: maybe(text(3)),
  sort: maybe(fc.constantFrom(...BOOK_SORTS)),
  author: rarely(fc.constant('Homer')),
  series: rarely(fc.constant('Dune')),
  tag: rarely(fc.constantFrom(...TAGS)),
  language: rarely(fc.constantFrom('en', 'es')),
  limit: fc.integer({ min: 30, max: 100 }),
});

const books = fc
  .sample(book, { seed: 1, numRuns: 2000 })
  .map((one, at) => ({ ...one, id: `${(at * 7919) % 2003}x` }));
const hiddenIds = books.filter((_, at) => at % 40 === 0).map(({ id }) => id);
let library: TestCatalog;

beforeAll(async () => {
  library = await openCatalog(books);
  for (const id of hiddenIds) library.hidden.hide(id);
});
afterAll(() => library.close());

function sees(scope: Scope, { id, libraryId, tags }: BookRecord) {
  return (
    libraryId !== 'unserved' &&
    !hiddenIds.includes(id) &&
    (scope.libraries?.includes(libraryId) ?? true) &&
    (scope.allowedTags?.some((tag) => tags.includes(tag)) ?? true) &&
    !scope.barredTags.some((tag) => tags.includes(tag))
  );
}

function matches(query: BookQuery, one: BookRecord) {
  const words = query.q ? fold(query.q).split(' ') : [];
  const head = fold([one.title, ...one.authors, one.series?.name].join(' ')).split(' ');
  const body = [...head, ...fold([...one.tags, one.description].join(' ')).split(' ')];
  const inHead = words.every((typed, at) =>
    head.some((has) => (at === words.length - 1 ? has.startsWith(typed) : has === typed)),
  );
  return (
    (inHead || words.every((typed) => body.includes(typed))) &&
    (!query.author || one.authors.includes(query.author)) &&
    (!query.series || one.series?.name === query.series) &&
    (!query.tag || one.tags.includes(query.tag)) &&
    (!query.language || one.language === query.language)
  );
}

test('paging reaches every match exactly once, in any order, filter and scope', async () => {
  const property = fc.asyncProperty(scopes, queries, async (scope, query) => {
    const { catalog } = library;
    const idsOf = (wanted: BookQuery) =>
      books.filter((one) => sees(scope, one) && matches(wanted, one)).map(({ id }) => id);
    const found = await library.all((cursor) => catalog.books(scope, { ...query, cursor }));
    const ids = new Set(found.map(({ id }) => id));
    const allowed = new Set(idsOf({ ...query, q: undefined }));

    expect(ids.size).toBe(found.length);
    expect(idsOf(query).filter((id) => !ids.has(id))).toEqual([]);
    expect([...ids].filter((id) => !allowed.has(id))).toEqual([]);
    if (!query.q) expect(ids.size).toBe(allowed.size);
    if (idsOf(query).length > 0) expect(catalog.books(scope, query).correctedQuery).toBeUndefined();
    const followed = catalog.matching(
      scope,
      query,
      books.map(({ id }) => id),
    );
    expect(followed.filter((id) => !allowed.has(id))).toEqual([]);
    const keys = {
      newest: found.map(({ addedAt }) => -addedAt),
      year: found.map(({ year }) => -(year ?? 0)),
      title: found.map(({ title }) => fold(title)),
      series: query.series ? found.map(({ series }) => series?.index ?? 99) : [],
    }[query.sort as string];
    expect(keys?.every((key, at) => at === 0 || keys[at - 1] <= key)).not.toBe(false);
  });
  await fc.assert(property, { seed: 2, numRuns: 120 });
});

test('paging through a search by works reaches each work exactly once', async () => {
  const { catalog } = library;
  const workOf = (scope: Scope, id: string) =>
    [id, ...catalog.editions(scope, id).map((other) => other.id)].sort()[0];
  const property = fc.asyncProperty(
    scopes,
    text(2),
    fc.integer({ min: 20, max: 100 }),
    async (scope, q, limit) => {
      const worksIn = async (more: BookQuery) =>
        (await library.all((cursor) => catalog.books(scope, { q, limit, cursor, ...more }))).map(({ id }) =>
          workOf(scope, id),
        );
      expect((await worksIn({ group: 'works' })).sort()).toEqual([...new Set(await worksIn({}))].sort());
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 10 });
});

test('sorting loses nothing when there are too many matches to collect', async () => {
  const many = Array.from({ length: 21_000 }, (_, at) =>
    record(at % 3 ? `Other ${at}` : `Seal ${at}`, {
      description: at % 97 ? 'sea' : null,
      tags: at > 20_900 ? ['Horror'] : [],
    }),
  );
  const own = await openCatalog(many);
  const scope = { ...WHOLE_CATALOG, barredTags: ['Horror'] };
  const ids = (found: { id: string }[]) => found.map(({ id }) => id);
  for (const query of [{ sort: 'newest' }, { q: 'sea', sort: 'newest' }] as const) {
    const first = own.catalog.books(scope, { ...query, limit: 100 });
    const second = own.catalog.books(scope, { ...query, limit: 100, cursor: first.nextCursor! });
    const expected = many.filter((one) => sees(scope, one) && matches(query, one));
    expect(ids([...first.items, ...second.items])).toEqual(ids(expected.reverse().slice(0, 200)));
  }
  await own.close();
});

test.each([3000, 7500])(
  'sorting loses none of %i matches far down the order, before or after a change',
  async (far) => {
    const many = Array.from({ length: 11_000 + far }, (_, at) =>
      record(`Book ${100_000 + at}`, { language: at < 3 || at >= 11_000 ? 'ja' : 'en' }),
    );
    const own = await openCatalog(many);
    const japanese = many.filter(({ language }) => language === 'ja');
    const listed = async () =>
      (
        await own.all((cursor) =>
          own.catalog.books(WHOLE_CATALOG, { language: 'ja', sort: 'title', limit: 100, cursor }),
        )
      ).map(({ title }) => title);
    expect(await listed()).toEqual(japanese.map(({ title }) => title));

    own.hidden.hide(japanese.splice(3, 1)[0]!.id);
    const added = record('Book 110000 and a half', { language: 'ja' });
    write(own.writer, [added]);
    expect(await listed()).toEqual([...japanese, added].map(({ title }) => title).sort());
    await own.close();
  },
);

test('an offset gives the same page as cursors do', async () => {
  const all = await library.all((cursor) => library.catalog.books(WHOLE_CATALOG, { q: 'king sea', cursor }));
  for (const offset of [5, 98, 160, 400]) {
    expect(library.catalog.books(WHOLE_CATALOG, { q: 'king sea', offset }).items).toEqual(
      all.slice(offset, offset + 20),
    );
  }
});

test('names, counts and single books hold only what the scope sees', async () => {
  const lists = fc.record({
    sort: fc.constantFrom('name', 'books'),
    q: rarely(fc.constantFrom('s', 'ho', 'k s')),
  });
  const property = fc.asyncProperty(
    scopes,
    fc.constantFrom('author', 'series', 'tag'),
    lists,
    async (scope, kind, query) => {
      const visible = books.filter((one) => sees(scope, one));
      const counts = new Map<string, number>();
      for (const one of visible) {
        const names = { author: one.authors, tag: one.tags, series: one.series ? [one.series.name] : [] }[
          kind
        ];
        for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
      }
      const expected = [...counts]
        .filter(([name]) =>
          (query.q?.split(' ') ?? []).every((start) => ` ${fold(name)}`.includes(` ${start}`)),
        )
        .sort((a, b) => (query.sort === 'books' && b[1] - a[1]) || a[0].localeCompare(b[0]));
      const found = await library.all((cursor) =>
        library.catalog.names(scope, kind, { ...query, limit: 1, cursor }),
      );

      expect(found.map(({ name, books }) => [name, books])).toEqual(expected);
      for (const name of found) expect(library.catalog.name(scope, kind, name.id)).toMatchObject(name);
      const some = books.slice(0, 50);
      expect(
        library.catalog
          .byIds(
            scope,
            some.map(({ id }) => id),
          )
          .map(({ id }) => id),
      ).toEqual(some.filter((one) => sees(scope, one)).map(({ id }) => id));
      expect(new Set(library.catalog.filters(scope).languages)).toEqual(
        new Set(visible.flatMap(({ language }) => language ?? [])),
      );
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 100 });
});

test('no string causes an error', async () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 6 }),
    fc.constantFrom(
      '"',
      '*',
      '(',
      ')',
      '^',
      ':',
      ' ',
      '_',
      '\0',
      '\ud800',
      'NOT',
      'NEAR',
      'AND',
      '++',
      '#',
      '猫',
      'ﷺ',
      ' by ',
    ),
    fc.constantFrom('title:', 'tag:', 'lang:', 'format:', 'author:"', 'sea ', 'lvoe ', 'the '),
  );
  const strings = fc.array(piece, { maxLength: 20 }).map((pieces) => pieces.join('').slice(0, 256));
  const property = fc.asyncProperty(strings, maybe(fc.constantFrom(...BOOK_SORTS)), async (q, sort) => {
    expect(library.catalog.books(WHOLE_CATALOG, { q, sort }).items).toBeInstanceOf(Array);
    expect(library.catalog.books(WHOLE_CATALOG, { tag: q, language: q }).items).toBeInstanceOf(Array);
    expect((await library.catalog.names(WHOLE_CATALOG, 'author', { q })).items).toBeInstanceOf(Array);
  });
  const long = [Array.from({ length: 85 }, (_, at) => at + 10).join(' '), 'a '.repeat(128), 'ﷺ'.repeat(256)];
  await fc.assert(property, { seed: 4, numRuns: 600, examples: long.map((q) => [q, undefined]) });
});

test('after any inserts, edits and deletes the catalogue equals a fresh one', async () => {
  const id = fc.nat(11).map((number) => `b${number}`);
  const step = fc.oneof(
    fc.record({
      write: fc.array(
        fc.tuple(book, id).map(([one, id]) => ({ ...one, id })),
        { maxLength: 6 },
      ),
    }),
    fc.record({ remove: fc.array(id, { maxLength: 4 }) }),
    fc.record({ finish: fc.constant(true) }),
  );
  const contents = async ({ catalog }: TestCatalog) => ({
    searches: [...WORDS, 'se', 'lvoe', 'author:king', 'tag:sea', ''].map((q) =>
      catalog.books(WHOLE_CATALOG, { q, sort: 'title' }),
    ),
    names: await Promise.all(
      (['author', 'series', 'tag'] as const).flatMap((kind) =>
        ['', 's'].map((q) => catalog.names(WHOLE_CATALOG, kind, { q })),
      ),
    ),
    filters: catalog.filters(WHOLE_CATALOG),
    counts: catalog.counts(),
  });
  const property = fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 12 }), async (steps) => {
    const edited = await openCatalog();
    const present = new Map<string, BookRecord>();
    for (const change of steps) {
      if ('write' in change) {
        write(edited.writer, change.write);
        for (const one of change.write) present.set(one.id, one);
      } else if ('remove' in change) {
        edited.writer.markMissing(change.remove);
        for (const gone of change.remove) present.delete(gone);
      } else edited.writer.finish();
    }
    edited.writer.finish();
    const fresh = await openCatalog([...present.values()]);
    expect(await contents(edited)).toEqual(await contents(fresh));
    await Promise.all([edited.close(), fresh.close()]);
  });
  await fc.assert(property, { seed: 5, numRuns: 25 });
});
