import type { BookPage, CuratedList, NameCount, OpdsLogin, Page } from '@anaquel/contracts';
import { type Product, startProduct } from '../../../src';
import type { Bench } from '../../bench';
import { HttpClient, printTable, type TableRow, timingRow } from '../../measure';
import { mixedQueries } from '../search/queries';

const REPEATS = 300;
const NEXT_LINK = /rel="next" href="([^"]+)"/;

/** Follows each path's `next` links for up to so many pages. */
async function measure(what: string, client: HttpClient, paths: string[], pages = 1): Promise<TableRow> {
  const samples: number[] = [];
  for (let path of paths) {
    for (let page = 0; page < pages && path; page++) {
      const { status, body, milliseconds } = await client.get(path);
      if (status !== 200) throw new Error(`GET ${path} answered ${status}: ${body}`);
      samples.push(milliseconds);
      path = NEXT_LINK.exec(body)?.[1]?.replaceAll('&amp;', '&') ?? '';
    }
  }
  return timingRow(what, samples);
}

const often = (path: string): string[] => Array<string>(REPEATS).fill(path);

/** Twenty lists: one that is full, and others of 25 books. Returns the first's id. */
async function makeLists(product: Product): Promise<string> {
  const ids: string[] = [];
  for (let made = 0; made < 20; made++) {
    const { body } = await product.call<CuratedList>('POST', '/api/lists', {
      body: { name: `List ${made}` },
    });
    ids.push(body.id);
    for (let batch = 0; batch < (made === 0 ? 20 : 1); batch++) {
      for (const { id } of (await product.get<BookPage>('/api/books?sort=random&limit=25')).items)
        await product.call('PUT', `/api/lists/${body.id}/books/${id}`, { body: { note: 'Worth reading' } });
    }
  }
  return ids[0]!;
}

export async function run(bench: Bench): Promise<void> {
  const searches = mixedQueries(bench, 250).map(({ text }) => `?q=${encodeURIComponent(text)}`);
  const product = await startProduct({
    libraries: [await bench.library()],
    dataDir: await bench.indexedData(),
    scanned: true,
  });
  const { password } = (await product.call<OpdsLogin>('POST', '/api/me/opds-password')).body;
  const app = new HttpClient(product.url, `Basic ${btoa(`reader:${password}`)}`);
  const owner = new HttpClient(product.url, product.adminToken);
  try {
    for (const { id } of (await product.get<BookPage>('/api/books?sort=random&limit=100')).items) {
      await product.call('PUT', `/api/favorites/${id}`);
    }
    const largest = async (list: string): Promise<string[]> =>
      (await product.get<Page<NameCount>>(`/api/${list}?sort=books&limit=50`)).items.map(
        ({ id }) => `/opds/${list}/${id}`,
      );

    printTable('OPDS and the e-ink page', [
      await measure(
        'search',
        app,
        searches.map((query) => `/opds/search${query}`),
      ),
      await measure('root', app, often('/opds')),
      await measure('new, 1,000 pages deep', app, ['/opds/new'], 1000),
      await measure('favourites', app, often('/opds/favorites'), 2),
      await measure('authors, series and tags', app, ['/opds/authors', '/opds/series', '/opds/tags'], 300),
      await measure(
        "the largest authors', series' and tags' books",
        app,
        [...(await largest('authors')), ...(await largest('series')), ...(await largest('tags'))],
        5,
      ),
      await measure(
        'e-ink search',
        owner,
        searches.map((query) => `/ink${query}`),
      ),
    ]);
    const list = await makeLists(product);
    printTable('Curated lists', [
      await measure('twenty lists', owner, often('/api/lists')),
      await measure('a page of a full list', owner, often(`/api/lists/${list}/books?cursor=400`)),
      await measure('a full list in OPDS', app, often(`/opds/lists/${list}`).slice(0, 12), 25),
    ]);
    const rows = [];
    for (const path of ['home', 'favorites', 'admin/status', 'admin/activity', 'admin/readers']) {
      rows.push(await measure(`/api/${path}`, owner, often(`/api/${path}`)));
    }
    printTable('Shelves and admin routes', [...rows, await measure('/metrics', owner, often('/metrics'))]);
  } finally {
    app.close();
    owner.close();
    await product.close();
  }
}
