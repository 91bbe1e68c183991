import { setTimeout as sleep } from 'node:timers/promises';
import { FakeTelegram, type Product, startProduct } from '../../src';
import type { Bench } from '../bench';
import { HttpClient, printTable, processUsage, type TableRow, timingRow } from '../measure';
import { mixedQueries } from './search/queries';

const RESTARTS = 11;
/** Past the start-up scan and the daily snapshot, and past V8's last collection of what they used, at about 45 s. */
const SETTLE_SECONDS = 55;
/** /proc counts CPU in hundredths of a second, so this resolves 0.03%. */
const IDLE_SECONDS = 30;

/** From starting the process until a search is answered, asking every 2 ms. */
async function timeStart(product: Product, search: string): Promise<number> {
  const client = new HttpClient(product.url, product.adminToken);
  const began = performance.now();
  const server = product.spawn(['serve']);
  try {
    while (!(await client.json(search).catch(() => null))) {
      if (!server.running) throw new Error(server.output);
      await sleep(2);
    }
    return performance.now() - began;
  } finally {
    client.close();
    await server.stop();
  }
}

async function idleUsage(after: string, product: Product): Promise<TableRow> {
  await sleep(SETTLE_SECONDS * 1000);
  const before = processUsage(product.pid);
  await sleep(IDLE_SECONDS * 1000);
  const { cpuSeconds, rssMb } = processUsage(product.pid);
  return {
    after,
    seconds: IDLE_SECONDS,
    'CPU %': ((cpuSeconds - before.cpuSeconds) / IDLE_SECONDS) * 100,
    'resident MB': rssMb,
  };
}

export async function run(bench: Bench): Promise<void> {
  const [first] = bench.records();
  const search = `/api/books?q=${encodeURIComponent(first!.title)}`;
  const telegram = await FakeTelegram.start();
  const options = { libraries: [await bench.library()], dataDir: await bench.indexedData(), telegram };
  const product = await startProduct({ ...options, scanned: true });
  try {
    await product.stop();
    const restarts: number[] = [];
    while (restarts.length < RESTARTS) restarts.push(await timeStart(product, search));
    printTable(`Start-up with ${bench.books} books and a bot (target: 400 ms, never above 500)`, [
      timingRow('restart to first search', restarts),
    ]);
    await product.start();
    await product.get(search);
    const idle = [await idleUsage('a start', product)];
    const client = new HttpClient(product.url, product.adminToken);
    for (const { text } of mixedQueries(bench, 1000))
      await client.json(`/api/books?q=${encodeURIComponent(text)}`);
    client.close();
    idle.push(await idleUsage('8,000 searches', product));
    printTable('Idle, polling Telegram (targets: 0.1% and 130 MB)', idle);
  } finally {
    await product.close();
    await telegram.close();
  }
}
