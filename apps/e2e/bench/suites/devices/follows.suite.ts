import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type BookPage, type Delivery, MAX_FOLLOWS } from '@anaquel/contracts';
import { CalibreLibrary, epub, eventually, startMailServer } from '@anaquel/fixtures';
import { FakeTelegram, type FakeUser, type Product, startProduct } from '../../../src';
import type { Bench } from '../../bench';
import type { BenchRecord } from '../../library/bench-record';
import { HttpClient, printTable, timingRow } from '../../measure';
import { mixedQueries } from '../search/queries';

const FOLLOWS = 10_000;
const SEARCH_EVERY = 5;
const IMPORTED = 500;
const SENT_BOOKS = 10;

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

async function timeInbox(owner: FakeUser): Promise<number[]> {
  const samples: number[] = [];
  for (let index = 0; index < SENT_BOOKS; index++) {
    const bytes = epub({ title: `Sent book ${index}`, padding: 1_000_000 });
    // The pause keeps the answers within a chat's flood limit, which would otherwise be what is timed.
    await sleep(1000);
    const sent = performance.now();
    const { text } = await owner.replyTo(owner.sendDocument({ name: 'book.epub', bytes }));
    if (!text.startsWith('Added')) throw new Error(text);
    samples.push(performance.now() - sent);
  }
  return samples;
}

async function timeMail(product: Product): Promise<number[]> {
  await product.call('PUT', '/api/me/mail', { body: { address: 'name@kindle.com' } });
  const samples: number[] = [];
  for (const { id: bookId } of (await product.get<BookPage>('/api/books?library=inbox')).items) {
    const asked = performance.now();
    const { id } = (await product.call<Delivery>('POST', '/api/mailings', { body: { bookId } })).body;
    await eventually(
      async () => (await product.get<Delivery>(`/api/deliveries/${id}`)).status === 'sent',
      'the mail',
    );
    samples.push(performance.now() - asked);
  }
  return samples;
}

export async function run(bench: Bench): Promise<void> {
  const books: BenchRecord[] = [];
  for (const book of bench.records()) if (book.authors.length > 0 && books.push(book) === FOLLOWS) break;
  const searches = mixedQueries(bench, 250).map(({ text }) => `/api/books?q=${encodeURIComponent(text)}`);
  const arrivals = CalibreLibrary.create(join(bench.scratch, 'arrivals'), [{ title: 'Already here' }]);
  const telegram = await FakeTelegram.start();
  const smtp = await startMailServer();
  const owner = telegram.user();
  const readers = Array.from({ length: FOLLOWS / MAX_FOLLOWS }, () => telegram.user());
  const product = await startProduct({
    libraries: [await bench.library(), arrivals.root],
    dataDir: await bench.indexedData(),
    env: { ACCESS: 'public', FOLLOW_QUIET_SECONDS: '0', SMTP_URL: smtp.url, MAIL_FROM: 'books@example.org' },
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

    printTable('Follows, the inbox and mail', [
      timingRow(`${IMPORTED} books arrive for ${FOLLOWS} follows, until ${readers.length} digests are sent`, [
        untilTold,
      ]),
      timingRow('searches meanwhile', meanwhile),
      timingRow('a 1 MB book sent to the bot, until it is searchable', await timeInbox(owner)),
      timingRow('a 1 MB book mailed, until the server has taken it', await timeMail(product)),
    ]);
  } finally {
    client.close();
    await product.close();
    await telegram.close();
    await smtp.close();
  }
}
