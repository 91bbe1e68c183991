import { cpSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BookPage } from '@anaquel/contracts';
import { CalibreLibrary, coverImage, epub } from '@anaquel/fixtures';
import { FakeTelegram, type Product, startProduct } from '../../src';
import type { Bench } from '../bench';
import { Random } from '../library/random';
import { HttpClient, printTable, processUsage, type TableRow } from '../measure';
import { mixedQueries } from './search/queries';

const MINUTES = 20;
const SAMPLE_MINUTES = 2;
const READERS = 100;
const EDITS_PER_SCAN = 20;

/** Too long for the default run. */
export const onlyWhenNamed = true;

function sample({ pid, dataDir }: Product): TableRow {
  const walMb = (name: string): number =>
    (statSync(join(dataDir, `${name}-wal`), { throwIfNoEntry: false })?.size ?? 0) / 2 ** 20;
  const { rssMb, peakRssMb } = processUsage(pid);
  return {
    'resident MB': Math.round(rssMb),
    'peak MB': Math.round(peakRssMb),
    'open files': readdirSync(`/proc/${pid}/fd`).length,
    'catalog WAL MB': walMb('catalog.db'),
    'state WAL MB': walMb('state.db'),
  };
}

export async function run(bench: Bench): Promise<void> {
  const random = new Random(bench.seed);
  const queries = mixedQueries(bench, 2000).map(({ text }) => text);
  const large = new CalibreLibrary(join(bench.scratch, 'large'), { files: false });
  cpSync(await bench.library(), large.root, { recursive: true });
  const withFiles = Array.from({ length: 100 }, (_, index) => ({
    title: `Soak ${index}`,
    cover: coverImage(),
    formats: { epub: epub({ padding: 300_000 }) },
  }));
  const small = CalibreLibrary.create(join(bench.scratch, 'small'), withFiles);
  const telegram = await FakeTelegram.start();
  const readers = Array.from({ length: READERS }, () => telegram.user());
  const product = await startProduct({
    libraries: [large.root, small.root],
    telegram,
    env: { ACCESS: 'public' },
    scanned: true,
  });
  const client = new HttpClient(product.url, product.adminToken);
  const { items } = await product.get<BookPage>('/api/books?library=small&limit=100');

  const get = async (path: string): Promise<void> => {
    const { status } = await client.get(path);
    if (status !== 200) throw new Error(`GET ${path} answered ${status}`);
  };
  const query = (): string => encodeURIComponent(random.pick(queries));
  const bookId = (): string => random.pick(items).id;
  const editAndScan = (): Promise<unknown> => {
    for (let edit = 0; edit < EDITS_PER_SCAN; edit++)
      large.edit(random.between(1, bench.books), { title: random.pick(queries) });
    return product.scan();
  };
  const loads: [what: string, pauseMs: number, work: () => Promise<unknown>][] = [
    ['searches', 10, () => get(`/api/books?q=${query()}`)],
    ['OPDS searches', 200, () => get(`/opds/search?q=${query()}`)],
    ['covers', 200, () => get(`/api/books/${bookId()}/cover`)],
    ['downloads', 500, () => get(`/api/books/${bookId()}/files/epub`)],
    ['chat searches', 200, () => random.pick(readers).ask(`/search ${random.pick(queries)}`)],
    ['inline queries', 200, () => random.pick(readers).inline(random.pick(queries))],
    [
      'deliveries',
      500,
      () => product.call('POST', '/api/deliveries', { as: random.pick(readers), body: { bookId: bookId() } }),
    ],
    ['dropped file ids', 2000, () => product.call('DELETE', `/api/admin/books/${bookId()}/file-ids`)],
    ['metrics', 5000, () => get('/metrics')],
    ['scans after edits', 10_000, editAndScan],
  ];

  const end = performance.now() + MINUTES * 60_000;
  const running = loads.map(async ([what, pauseMs, work]) => {
    const tally = { what, done: 0, failed: 0 };
    for (; performance.now() < end; await sleep(pauseMs)) {
      await work().then(
        () => tally.done++,
        (error: unknown) => tally.failed++ === 0 && console.error(error),
      );
    }
    return tally;
  });
  try {
    const samples: TableRow[] = [];
    for (let minute = SAMPLE_MINUTES; minute <= MINUTES; minute += SAMPLE_MINUTES) {
      await sleep(SAMPLE_MINUTES * 60_000);
      // Between scans, whose thread would otherwise be in some samples and not in others.
      await product.waitForScan();
      samples.push({ minute, ...sample(product) });
    }
    printTable('The load', await Promise.all(running));
    printTable(`${MINUTES} minutes of it`, samples);
  } finally {
    client.close();
    await product.close();
    await telegram.close();
  }
}
