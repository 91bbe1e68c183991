import { setTimeout as sleep } from 'node:timers/promises';
import { FakeTelegram, type Product, runAnaquel, startProduct } from '../../src';
import type { Bench } from '../bench';
import { HttpClient, percentiles, printTable, processUsage, type TableRow } from '../measure';

const RESTARTS = 11;
/** Past the start-up scan and the daily snapshot, and until V8 has given back what they used. */
const SETTLE_SECONDS = 20;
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

async function timeHelp(): Promise<number> {
  const began = performance.now();
  await runAnaquel(['--help']);
  return performance.now() - began;
}

async function repeated(what: string, time: () => Promise<number>): Promise<TableRow> {
  const samples: number[] = [];
  while (samples.length < RESTARTS) samples.push(await time());
  const { p50, max } = percentiles(samples);
  return { what, runs: RESTARTS, 'p50 ms': p50, 'max ms': max };
}

async function idleUsage(product: Product): Promise<TableRow> {
  await sleep(SETTLE_SECONDS * 1000);
  const before = processUsage(product.pid);
  await sleep(IDLE_SECONDS * 1000);
  const { cpuSeconds, rssMb } = processUsage(product.pid);
  return {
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
    printTable(`Start-up with ${bench.books} books and a bot (target: 350 ms, never above 500)`, [
      await repeated('restart to first search', () => timeStart(product, search)),
      await repeated('anaquel --help', timeHelp),
    ]);
    await product.start();
    await product.get(search);
    printTable('Idle, polling Telegram (targets: 0.1% and 130 MB)', [await idleUsage(product)]);
  } finally {
    await product.close();
    await telegram.close();
  }
}
