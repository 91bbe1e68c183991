import type { BookPage, Filters, NameCount, Page } from '@anaquel/contracts';
import { FakeTelegram, startProduct } from '../../../src';
import type { Bench } from '../../bench';
import { HttpClient, printTable, type TableRow, timingRow } from '../../measure';
import { COMMON_QUERIES, mixedQueries } from './queries';

const SORTS = ['newest', 'title', 'year', 'random', 'best'];
const SCOPED_READERS = 30;
const PHRASES = [
  '"of the"',
  '"in the"',
  '"the the"',
  '"of and"',
  '"the history of the"',
  '"a of the in to and"',
];
const COMMON = 'the of and a in to is with as his by that for on an her this from their it he who'.split(' ');
const LONGEST = [
  COMMON.join(' '),
  `"${'the '.repeat(60)}"`,
  COMMON.map((word, at) => `"${word} ${COMMON[(at * 5 + 1) % COMMON.length]}"`).join(' '),
  [...'abcdefghijklmnopqrstuvwxyz0123456789'].join(' '),
  'intrenatoinal xqzwvkjhgfd qwertyuiopas the of',
  `${COMMON.join(' ')} zzzyxq`,
];

const books = (query: Record<string, string>): string =>
  `/api/books?${new URLSearchParams(query).toString()}`;
const inEveryOrder = (query: Record<string, string>): string[] =>
  SORTS.map((sort) => books({ ...query, sort }));

/** Follows each list's cursors for up to so many pages. */
async function measure(what: string, client: HttpClient, paths: string[], pages = 1): Promise<TableRow> {
  const samples: number[] = [];
  let slowest = { path: '', milliseconds: 0 };
  for (const path of paths) {
    let cursor: string | null = '';
    for (let page = 0; page < pages && cursor !== null; page++) {
      const { body, milliseconds }: { body: Partial<Page<unknown>>; milliseconds: number } =
        await client.json(cursor ? `${path}&cursor=${cursor}` : path);
      samples.push(milliseconds);
      if (milliseconds > slowest.milliseconds) slowest = { path, milliseconds };
      cursor = body.nextCursor ?? null;
    }
  }

  return {
    ...timingRow(what, samples),
    slowest: decodeURIComponent(slowest.path).slice(5, 55),
  };
}

export async function run(bench: Bench): Promise<void> {
  const mix = mixedQueries(bench, 150).map(({ text }) => books({ q: text }));
  const telegram = await FakeTelegram.start();
  const product = await startProduct({
    libraries: [await bench.library()],
    dataDir: await bench.indexedData(),
    telegram,
  });
  const owner = new HttpClient(product.url, product.adminToken);
  const clients = [owner];
  try {
    await product.waitForScan();
    const most = async (kind: string): Promise<NameCount[]> =>
      (await product.get<Page<NameCount>>(`/api/${kind}?sort=books&limit=100`)).items;
    const [authors, series, tags] = [await most('authors'), await most('series'), await most('tags')];
    const { languages } = await product.get<Filters>('/api/filters');
    const some = await product.get<BookPage>(books({ sort: 'random', limit: '100' }));
    const best = await product.get<BookPage>(books({ sort: 'best', group: 'works', limit: '100' }));
    const filters = [
      { format: 'pdf' },
      { format: 'epub' },
      ...languages.slice(0, 8).map((language) => ({ language })),
      ...tags.filter((_, at) => at % 10 === 0).map(({ id }) => ({ tag: id })),
    ] as Record<string, string>[];
    const nameLists = ['authors', 'series', 'tags'].flatMap((kind) =>
      ['name', 'books'].map((sort) => `/api/${kind}?sort=${sort}`),
    );
    const nameFilters = nameLists.flatMap((list) =>
      ['a', 'j', 'ma', 'john', 'hist', 'fic', 'zz'].map((q) => `${list}&q=${q}`),
    );
    const common = COMMON_QUERIES.map((q) => books({ q }));

    const rows = [
      await measure('every order, 1,000 pages deep', owner, inEveryOrder({}), 1000),
      await measure('a filter in every order', owner, filters.flatMap(inEveryOrder), 15),
      await measure('works in every order', owner, inEveryOrder({ group: 'works' }), 200),
      await measure(
        'works with a filter',
        owner,
        filters.flatMap((filter) => inEveryOrder({ ...filter, group: 'works' })),
        5,
      ),
      await measure(
        "an author's best works and series",
        owner,
        authors.flatMap(({ id }) => [
          books({ author: id, sort: 'best', group: 'works' }),
          `/api/series?author=${id}`,
        ]),
      ),
      await measure(
        'editions',
        owner,
        best.items.map(({ id }) => `/api/books/${id}/editions`),
      ),
      await measure(
        'similar books',
        owner,
        [...some.items, ...best.items].map(({ id }) => `/api/books/${id}/similar`),
      ),
      await measure(
        'authors by surname, and the tag tree',
        owner,
        ['/api/authors?sort=surname', '/api/tags?tree=true&sort=books'],
        200,
      ),
      await measure('duplicates', owner, ['/api/admin/duplicates?limit=20'], 100),
      await measure(
        `an author of ${authors[0]?.books} books`,
        owner,
        inEveryOrder({ author: authors[0]?.id ?? '' }),
        100,
      ),
      await measure(
        'a series',
        owner,
        series.map(({ id }) => books({ series: id })),
        5,
      ),
      await measure(
        'a book',
        owner,
        some.items.map(({ id }) => `/api/books/${id}`),
      ),
      await measure('names, 200 pages deep', owner, nameLists, 200),
      await measure('names with a filter', owner, nameFilters, 10),
      await measure('common words, 100 pages deep', owner, common, 100),
      await measure(
        'common words with a filter',
        owner,
        filters.flatMap((filter) => COMMON_QUERIES.map((q) => books({ ...filter, q }))),
        3,
      ),
      await measure(
        'a search with sort',
        owner,
        mix.map((path, at) => `${path}&sort=${SORTS[at % SORTS.length]}`),
      ),
      await measure(
        'a phrase of common words',
        owner,
        PHRASES.map((q) => books({ q })),
        3,
      ),
      await measure(
        'the costliest queries',
        owner,
        LONGEST.flatMap((q) => [books({ q }), books({ q, sort: 'title' })]),
      ),
    ];
    const newReader = async (scope: object, readingLanguages: string[] = []): Promise<HttpClient> => {
      const user = telegram.user();
      await product.call('PUT', `/api/admin/readers/${user.id}`, { body: { role: 'reader', scope } });
      await product.call('PATCH', '/api/me', { as: user, body: { readingLanguages } });
      await product.call('PUT', `/api/favorites/${best.items[clients.length]?.id}`, { as: user });
      clients.push(new HttpClient(product.url, `tma ${user.initData()}`));
      return clients.at(-1)!;
    };
    const readers = {
      'barred tags': await newReader({ barredTags: tags.slice(0, 5).map(({ name }) => name) }),
      'allowed tags': await newReader({ allowedTags: tags.slice(40, 43).map(({ name }) => name) }),
      'reading languages': await newReader({}, languages.slice(0, 1)),
    };
    for (const [name, reader] of Object.entries(readers)) {
      rows.push(
        await measure(`${name}: search`, reader, mix),
        await measure(`${name}: browse`, reader, inEveryOrder({ group: 'works' }), 50),
        await measure(`${name}: home`, reader, Array<string>(100).fill('/api/home')),
        await measure(
          `${name}: names and filters`,
          reader,
          [...nameLists, ...nameFilters, '/api/filters'],
          20,
        ),
      );
    }
    const crowd: HttpClient[] = [];
    for (const { name } of tags.slice(0, SCOPED_READERS)) crowd.push(await newReader({ barredTags: [name] }));
    let counting = true;
    const counted = Promise.all(crowd.map((reader) => reader.json('/api/authors'))).finally(
      () => (counting = false),
    );
    const meanwhile: number[] = [];
    while (counting) meanwhile.push((await owner.json(mix[meanwhile.length % mix.length]!)).milliseconds);
    await counted;
    rows.push(timingRow(`a search while ${SCOPED_READERS} scoped readers open Authors`, meanwhile));
    printTable('Browsing, filters and scopes over HTTP', rows);
  } finally {
    for (const client of clients) client.close();
    await product.close();
    await telegram.close();
  }
}
