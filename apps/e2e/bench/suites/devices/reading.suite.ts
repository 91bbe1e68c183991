import { hash } from 'node:crypto';
import type { BookPage } from '@anaquel/contracts';
import { startProduct } from '../../../src';
import type { Bench } from '../../bench';
import { HttpClient, printTable, type TableRow, timingRow } from '../../measure';

const BOOKS = 1000;
const REPEATS = 300;
const place = { format: 'epub', section: 7, path: '/div[1]/p[12]' };

/** A keen reader: 1,000 books on their shelves, and one with 300 highlights. */
export async function run(bench: Bench): Promise<void> {
  const product = await startProduct({
    libraries: [await bench.library()],
    dataDir: await bench.indexedData(),
    scanned: true,
  });
  const client = new HttpClient(product.url, product.adminToken);
  const rows: TableRow[] = [];
  async function measure(
    what: string,
    count: number,
    path: (n: number) => string,
    body?: (n: number) => object,
  ): Promise<void> {
    const samples: number[] = [];
    for (let n = 0; n < count; n++) {
      const answer = await (body ? client.put(path(n), body(n)) : client.get(path(n)));
      if (answer.status !== 200) throw new Error(`${path(n)} answered ${answer.status}: ${answer.body}`);
      samples.push(answer.milliseconds);
    }
    rows.push(timingRow(what, samples));
  }
  try {
    const ids: string[] = [];
    for (let cursor: string | null = ''; cursor !== null && ids.length < BOOKS;) {
      const page: BookPage = await product.get(`/api/books?sort=random&seed=1&limit=100&cursor=${cursor}`);
      ids.push(...page.items.map(({ id }) => id));
      cursor = page.nextCursor;
    }
    const reading = (n: number): string => `/api/books/${ids[n]}/reading`;
    const marks = `/api/books/${ids[0]}/marks`;
    const highlight = { kind: 'highlight', place, progress: 0.5, text: 'Some words. '.repeat(20) };
    const document = (n: number): string => hash('md5', String(n));

    await measure('save a place', ids.length, reading, (n) => ({
      place,
      progress: n % 4 ? 1 : 0.5,
      stars: 4,
    }));
    await measure("a book's place, shelf and rating", ids.length, reading);
    await measure('a shelf', REPEATS, () => '/api/reading?status=read');
    await measure('a shelf in OPDS', REPEATS, () => '/opds/shelves/read');
    await measure('the home page', REPEATS, () => '/api/home');
    await measure(
      'save a highlight',
      REPEATS,
      (n) => `${marks}/${n}`,
      () => highlight,
    );
    await measure("a book's 300 highlights", REPEATS, () => marks);
    await measure('export everything', 10, () => '/api/reading/export');
    await measure(
      'KOReader pushes',
      REPEATS,
      () => '/kosync/syncs/progress',
      (n) => ({ document: document(n), progress: '12', percentage: 0.5, device: 'Kobo' }),
    );
    await measure('KOReader pulls', REPEATS, (n) => `/kosync/syncs/progress/${document(n)}`);
    printTable('Places, shelves and notes', rows);
  } finally {
    client.close();
    await product.close();
  }
}
