import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BookPage, QueueStatus } from '@anaquel/contracts';
import { CalibreLibrary, eventually, findRedis, startRedis } from '@anaquel/fixtures';
import { FakeTelegram, type Product, startProduct } from '../../src';
import type { Bench } from '../bench';
import { HttpClient, percentiles, printTable, processUsage, timingRow } from '../measure';
import { mixedQueries } from './search/queries';

const MB = 1e6;
const READERS = 50;
const TAPS_EACH = 6;
/** Twenty a second, which is within the flood limit. */
const TAP_GAP_MS = 50;
const LARGE = { tag: 'bench-large', count: 10, size: 300 * MB };
const MEDIUM = { tag: 'bench-medium', count: 16, size: 2 * MB };
const SMALL = { tag: 'bench-small', count: 1, size: 400_000 };
const SLOW_RECEIVER = 3 * MB;
const SEARCH_SECONDS = 6;
const PATIENCE_MS = 300_000;

interface Stand {
  product: Product;
  telegram: FakeTelegram;
}

/** The files are sparse, so the disk's speed is not in the figures. */
function makeLibrary(root: string): string {
  const books = [LARGE, MEDIUM, SMALL].flatMap(({ tag, count, size }) =>
    Array.from({ length: count }, (_, index) => ({ title: `${tag} ${index}`, tags: [tag], size })),
  );
  const library = CalibreLibrary.create(
    root,
    books.map((book) => ({ ...book, formats: { epub: '' } })),
  );
  library.change((db) =>
    books.forEach(({ size }, index) =>
      db.prepare('UPDATE data SET uncompressed_size = ? WHERE book = ?').run(size, index + 1),
    ),
  );
  books.forEach(({ size }, index) => truncateSync(library.fileOf(index + 1, 'epub'), size));
  return root;
}

async function idsOf({ product }: Stand, { tag }: { tag: string }): Promise<string[]> {
  return (await product.get<BookPage>(`/api/books?tag=${tag}&limit=100`)).items.map(({ id }) => id);
}

/** Has each book uploaded anew, for a reader of its own. */
async function requestAll({ product, telegram }: Stand, ids: string[]): Promise<void> {
  await Promise.all(
    ids.map(async (bookId) => {
      await product.call('DELETE', `/api/admin/books/${bookId}/file-ids`);
      await product.call('POST', '/api/deliveries', { as: telegram.user(), body: { bookId } });
    }),
  );
}

function documentsReach({ telegram }: Stand, count: number): Promise<unknown> {
  return eventually(() => telegram.documents.length >= count, 'the uploads', PATIENCE_MS);
}

async function timeTaps(stand: Stand): Promise<number[]> {
  const { telegram } = stand;
  const [bookId] = await idsOf(stand, SMALL);
  const readers = await Promise.all(
    Array.from({ length: READERS }, async () => {
      const reader = telegram.user();
      const card = await reader.ask(`/start book_${bookId}`);
      return () => reader.tap(/EPUB/, card);
    }),
  );
  const timeTap = async (tap: () => Promise<unknown>): Promise<number> => {
    const count = telegram.documents.length;
    const start = performance.now();
    await tap();
    const { at } = await telegram.until(() => telegram.documents[count], 'the book');
    await sleep(start + TAP_GAP_MS - performance.now());
    return at - start;
  };
  const samples: number[] = [];
  for (let round = 0; round <= TAPS_EACH; round++)
    for (const tap of readers) samples.push(await timeTap(tap));
  // The first round uploads the book and warms the server.
  return samples.slice(readers.length);
}

async function timeLargeUploads(stand: Stand, queries: string[]): Promise<Record<string, number>> {
  const { product, telegram } = stand;
  const client = new HttpClient(product.url, product.adminToken);
  const search = async (): Promise<number> => {
    const samples: number[] = [];
    for (const end = performance.now() + SEARCH_SECONDS * 1000; performance.now() < end; await sleep(5)) {
      const query = encodeURIComponent(queries[samples.length % queries.length] ?? '');
      samples.push((await client.json(`/api/books?q=${query}`)).milliseconds);
    }
    return percentiles(samples).p99;
  };
  const quiet = await search();
  const before = processUsage(product.pid).rssMb;
  let peak = before;
  const watch = setInterval(() => (peak = Math.max(peak, processUsage(product.pid).rssMb)), 100);
  const count = telegram.documents.length + LARGE.count;
  telegram.bytesPerSecond = SLOW_RECEIVER;
  await requestAll(stand, await idsOf(stand, LARGE));
  await telegram.until(() => telegram.uploading === LARGE.count, 'ten uploads');
  const busy = await search();
  // The rest goes as fast as the receiver can take it, to keep the run short.
  telegram.bytesPerSecond = Infinity;
  await documentsReach(stand, count);
  clearInterval(watch);
  client.close();
  return { 'added MiB': peak - before, 'search p99 ms': busy, 'without uploads': quiet };
}

async function timeWorkers(stand: Stand): Promise<Record<string, number>[]> {
  const { product, telegram } = stand;
  const ids = await idsOf(stand, MEDIUM);
  const connected = async (): Promise<number> =>
    (await product.get<QueueStatus>('/api/admin/queue')).workers.length;
  const rows = [];
  telegram.bytesPerSecond = 5 * MB;
  for (const workers of [1, 2, 4]) {
    for (let have = await connected(); have < workers; have++)
      product.spawn(['worker'], { UPLOAD_CONCURRENCY: '1' });
    await eventually(async () => (await connected()) === workers, 'the workers');
    const count = telegram.documents.length + ids.length;
    const start = performance.now();
    await requestAll(stand, ids);
    await documentsReach(stand, count);
    rows.push({ workers, 'MB/s': (ids.length * MEDIUM.size) / MB / ((performance.now() - start) / 1000) });
  }
  return rows;
}

export async function run(bench: Bench): Promise<void> {
  const queries = mixedQueries(bench, 150).map(({ text }) => text);
  const telegram = await FakeTelegram.start({ local: true });
  const redis = findRedis() ? await startRedis() : null;
  const product = await startProduct({
    libraries: [await bench.library(), makeLibrary(join(bench.scratch, 'uploads'))],
    dataDir: await bench.indexedData(),
    telegram,
    updates: 'webhook',
    scanned: true,
    env: { ACCESS: 'public', UPLOAD_CONCURRENCY: String(LARGE.count) },
  });
  const stand = { product, telegram };
  try {
    const taps = [timingRow('embedded', await timeTaps(stand))];
    printTable('Ten 300 MB uploads to a slow receiver', [await timeLargeUploads(stand, queries)]);
    if (redis) {
      await product.restart({ REDIS_URL: redis.url, UPLOAD_CONCURRENCY: '0' });
      taps.push(timingRow('BullMQ', await timeTaps(stand)));
      printTable('Uploads, one at a time in each worker, at 5 MB/s a connection', await timeWorkers(stand));
    }
    printTable('A tap to a cached book leaving', taps);
  } finally {
    await product.close();
    await Promise.all([telegram.close(), redis?.stop()]);
  }
}
