import { startProduct } from '../../../src';
import type { Bench } from '../../bench';
import { HttpClient, printTable, processUsage, timingRow } from '../../measure';
import { anaquel, measure, searchPath } from './answers';
import { meilisearch } from './meilisearch';
import { plainFts5 } from './plain-fts5';
import { mixedQueries, type Query } from './queries';

const PER_KIND = 2000;
/** Plain FTS5 takes up to half a second a query, so it gets as many as fit in this time. */
const BASELINE_MS = 15_000;
const CONNECTIONS = 8;
/** Until about then, V8's compiler threads take a core from the server or the client. */
const WARM_FROM = 4000;

async function searchesPerSecond(client: HttpClient, queries: Query[]): Promise<number> {
  const waiting = queries.values();
  const started = performance.now();
  await Promise.all(
    Array.from({ length: CONNECTIONS }, async () => {
      for (const query of waiting) await client.json(searchPath(query.text));
    }),
  );
  return Math.round((queries.length * 1000) / (performance.now() - started));
}

export async function run(bench: Bench): Promise<void> {
  const queries = mixedQueries(bench, PER_KIND);
  const product = await startProduct({
    libraries: [await bench.library()],
    dataDir: await bench.indexedData(),
  });
  const client = new HttpClient(product.url, product.adminToken);
  try {
    await product.waitForScan();
    const answers = await measure(anaquel(client, 'Search over HTTP, from a cold start'), queries);
    const warm = answers.slice(WARM_FROM).map(({ milliseconds }) => milliseconds);
    printTable('The same, once warm', [timingRow(`all but the first ${WARM_FROM}`, warm)]);
    const rate = await searchesPerSecond(client, queries.slice(0, 6000));
    printTable('Search throughput', [
      { connections: CONNECTIONS, 'a second': rate, 'resident MB': processUsage(product.pid).rssMb },
    ]);
  } finally {
    client.close();
    await product.close();
  }
  await measure(await plainFts5(bench), queries, BASELINE_MS);
  const baseline = await meilisearch(bench);
  if (baseline) await measure(baseline, queries);
}
