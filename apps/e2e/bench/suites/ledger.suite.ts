import { join } from 'node:path';
import type { BookPage } from '@anaquel/contracts';
import Database from 'better-sqlite3';
import { FakeTelegram, startProduct } from '../../src';
import type { Bench } from '../bench';
import { HttpClient, printTable, type TableRow, timeTurns } from '../measure';

const ROWS = 1_000_000;
const READERS = 200;
const SAMPLES = 200;

/** A row every five seconds up to now, so none is old enough to be pruned. One in a hundred failed. */
function fillLedger(dataDir: string): void {
  const state = new Database(join(dataDir, 'state.db'));
  state
    .prepare(
      `WITH RECURSIVE rows (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM rows WHERE n < ${ROWS})
       INSERT INTO deliveries (id, requestedAt, readerId, bookId, title, format, size, locale, destination,
         chatId, inSeries, status, open, attempts, turn)
       SELECT :start + n * 5000, :start + n * 5000, n % ${READERS} + 1, 'book' || n, 'A title ' || n, 'epub', 400000, 'en',
         'chat', n % ${READERS} + 1, 0, iif(n % 101, 'sent', 'failed'), 0, 0, 1 FROM rows`,
    )
    .run({ start: BigInt(Date.now() - ROWS * 5000) });
  state.close();
}

function timed(what: string, work: (index: number) => Promise<{ status: number }>): Promise<TableRow> {
  return timeTurns(what, SAMPLES, async (index) => {
    const { status } = await work(index);
    if (status >= 300) throw new Error(`${what} answered ${status}`);
  });
}

export async function run(bench: Bench): Promise<void> {
  const dataDir = await bench.indexedData();
  fillLedger(dataDir);
  const telegram = await FakeTelegram.start();
  const product = await startProduct({
    libraries: [await bench.library()],
    dataDir,
    telegram,
    scanned: true,
  });
  const owner = new HttpClient(product.url, product.adminToken);
  try {
    const readers = Array.from({ length: READERS }, (_, index) => telegram.user({ id: index + 1 }));
    for (const { id } of readers) {
      await product.call('PUT', `/api/admin/readers/${id}`, { body: { role: 'reader', dailyQuota: 1000 } });
    }
    await product.call('PATCH', '/api/admin/queue', { body: { paused: true } });
    const body = { bookId: (await product.get<BookPage>('/api/books')).items[0]?.id };
    printTable(`With a ledger of ${ROWS} rows`, [
      await timed('a request under a quota, committed', (index) =>
        product.call('POST', '/api/deliveries', { as: readers[index], body }),
      ),
      await timed('the ledger', () => owner.get('/api/admin/deliveries')),
      await timed("a reader's failed deliveries", (index) =>
        owner.get(`/api/admin/deliveries?status=failed&readerId=${index + 1}`),
      ),
      await timed("the queue's status", () => owner.get('/api/admin/queue')),
    ]);
  } finally {
    owner.close();
    await product.close();
    await telegram.close();
  }
}
