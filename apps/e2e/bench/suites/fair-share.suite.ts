import { setTimeout as sleep } from 'node:timers/promises';
import { FakeTelegram, type FakeUser, type Product, startProduct } from '../../src';
import type { Bench } from '../bench';
import { HttpClient, printTable, type TableRow, timingRow } from '../measure';
import { mixedQueries } from './search/queries';

const IN_FLIGHT = 50;
const SAMPLES = 100;
/** So that the other reader arrives at any moment of a costly search. */
const LONGEST_PAUSE_MS = 40;
/** Enough that none of them meets their chat's rate limit. */
const CHAT_READERS = 50;
const COSTLY = '"of the and in a to"';

const searchPath = (query: string): string => `/api/books?q=${encodeURIComponent(query)}`;

/** Keeps `IN_FLIGHT` calls going until the returned function is called. */
function keepBusy(call: () => Promise<unknown>): () => Promise<unknown> {
  let isOver = false;
  const loops = Array.from({ length: IN_FLIGHT }, async () => {
    while (!isOver) await call();
  });
  return () => ((isOver = true), Promise.all(loops));
}

async function timeSearches(
  queries: string[],
  search: (query: string, turn: number) => Promise<unknown>,
): Promise<number[]> {
  const samples: number[] = [];
  for (let turn = 0; turn < SAMPLES; turn++) {
    await sleep((turn * 7) % LONGEST_PAUSE_MS);
    const started = performance.now();
    await search(queries[turn % queries.length]!, turn);
    samples.push(performance.now() - started);
  }
  return samples;
}

function clientOf(product: Product, reader: FakeUser): HttpClient {
  return new HttpClient(product.url, `tma ${reader.initData()}`);
}

export async function run(bench: Bench): Promise<void> {
  const queries = mixedQueries(bench, 30).map(({ text }) => text);
  const telegram = await FakeTelegram.start();
  const product = await startProduct({
    libraries: [await bench.library()],
    dataDir: await bench.indexedData(),
    telegram,
    env: { ACCESS: 'public', TELEGRAM_MESSAGES_PER_SECOND: '100000' },
    scanned: true,
  });
  const greedy = telegram.user();
  const [greedyClient, otherClient] = [clientOf(product, greedy), clientOf(product, telegram.user())];
  try {
    const readers = Array.from({ length: CHAT_READERS }, () => telegram.user());
    for (const reader of [greedy, ...readers]) await reader.ask('/start');
    const alone = await greedyClient.json(searchPath(COSTLY));
    let sent = 0;
    const loads = {
      HTTP: () => greedyClient.json(searchPath(COSTLY)),
      // Each differs, so that Telegram's cache answers none. Those past the rate limit get no answer.
      'inline mode': () => {
        greedy.inline(COSTLY + ' '.repeat(sent++ % 200)).catch(() => undefined);
        return sleep(1000);
      },
    };
    const rows: TableRow[] = [];
    for (const [load, call] of Object.entries(loads)) {
      const stop = keepBusy(call);
      const overHttp = await timeSearches(queries, (query) => otherClient.json(searchPath(query)));
      const inChat = await timeSearches(queries, (query, turn) => readers[turn % CHAT_READERS]!.ask(query));
      await stop();
      rows.push({ load, ...timingRow('over HTTP', overHttp) }, { load, ...timingRow('in the chat', inChat) });
    }
    printTable(
      `A search while another reader keeps ${IN_FLIGHT} of ${alone.milliseconds.toFixed(0)} ms in flight (target: p99 ≤ 100 ms)`,
      rows,
    );
  } finally {
    greedyClient.close();
    otherClient.close();
    await product.close();
    await telegram.close();
  }
}
