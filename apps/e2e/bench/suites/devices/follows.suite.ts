import { join } from 'node:path';
import { MAX_FOLLOWS } from '@anaquel/contracts';
import { CalibreLibrary, epub } from '@anaquel/fixtures';
import { FakeTelegram, type FakeUser, type Product, startProduct } from '../../../src';
import type { Bench } from '../../bench';
import type { BenchRecord } from '../../library/bench-record';
import { HttpClient, printTable } from '../../measure';
import { timingRow } from '../../measure/timing-row';
import { mixedQueries } from '../search/queries';

const FOLLOWS = 10_000;
const SEARCH_EVERY = 5;
const IMPORTED = 500;
const SENT_BOOKS = 20;

/** Each reader follows authors and titles of their own, so an import of `books` has news for all. */
async function follow(product: Product, readers: FakeUser[], books: BenchRecord[]): Promise<void> {
  for (let index = 0; index < FOLLOWS; index++) {
    const { title, authors } = books[index % books.length]!;
    const isSearch = Math.floor(index / readers.length) % SEARCH_EVERY === 0;
    const body = isSearch
      ? { kind: 'search', target: title.slice(0, 100) }
      : { kind: 'author', target: authors[0] };
    await product.call('POST', '/api/follows', { as: readers[index % readers.length], body });
  }
}

export async function run(bench: Bench): Promise<void> {
  const books: BenchRecord[] = [];
  for (const book of bench.records()) if (book.authors.length > 0 && books.push(book) === FOLLOWS) break;
  const searches = mixedQueries(bench, 250).map(({ text }) => `/api/books?q=${encodeURIComponent(text)}`);
  const arrivals = CalibreLibrary.create(join(bench.scratch, 'arrivals'), [{ title: 'Already here' }]);
  const telegram = await FakeTelegram.start();
  const owner = telegram.user();
  const readers = Array.from({ length: FOLLOWS / MAX_FOLLOWS }, () => telegram.user());
  const product = await startProduct({
    libraries: [await bench.library(), arrivals.root],
    dataDir: await bench.indexedData(),
    env: { ACCESS: 'public', FOLLOW_QUIET_SECONDS: '0' },
    telegram,
    admins: [owner],
    scanned: true,
  });
  const client = new HttpClient(product.url, product.adminToken);
  try {
    await follow(product, readers, books);
    await product.stop();
    for (const { title, authors } of books.slice(0, IMPORTED)) arrivals.add({ title, authors });
    await product.start();
    const started = performance.now();
    const meanwhile: number[] = [];
    while (readers.some(({ chat }) => chat.messages.length === 0)) {
      if (performance.now() - started > 120_000) throw new Error('Some followers were never told.');
      meanwhile.push((await client.json(searches[meanwhile.length % searches.length]!)).milliseconds);
    }
    const untilTold = performance.now() - started;

    const adding: number[] = [];
    for (let index = 0; index < SENT_BOOKS; index++) {
      const bytes = epub({ title: `Sent book ${index}`, padding: 1_000_000 });
      const sent = performance.now();
      const { text } = await owner.replyTo(owner.sendDocument({ name: 'book.epub', bytes }));
      if (!text.startsWith('Added')) throw new Error(text);
      adding.push(performance.now() - sent);
    }
    printTable('Follows and the inbox', [
      timingRow(`${IMPORTED} books arrive for ${FOLLOWS} follows, until ${readers.length} digests are sent`, [
        untilTold,
      ]),
      timingRow('searches meanwhile', meanwhile),
      timingRow('a 1 MB book sent to the bot, until it is searchable', adding),
    ]);
  } finally {
    client.close();
    await product.close();
    await telegram.close();
  }
}
