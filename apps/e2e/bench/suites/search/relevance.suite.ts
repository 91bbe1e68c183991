import { startProduct } from '../../../src';
import type { Bench } from '../../bench';
import { Random } from '../../library/random';
import { HttpClient } from '../../measure';
import { anaquel, measure } from './answers';
import { judgedQueries } from './judged-queries';
import { meilisearch } from './meilisearch';

/** Searches as people make them, from the file that `--queries` names. */
export async function run(bench: Bench): Promise<void> {
  if (!bench.queries) return console.log('\nThe relevance suite needs --queries FILE.');
  const queries = new Random(bench.seed).shuffled(judgedQueries(bench.queries, bench.records()));
  const product = await startProduct({
    libraries: [await bench.library()],
    dataDir: await bench.indexedData(),
  });
  const client = new HttpClient(product.url, product.adminToken);
  try {
    await product.waitForScan();
    await measure(anaquel(client, 'Searches as people make them, from a cold start'), queries);
    await measure(anaquel(client, 'The same, with group=works', '&group=works'), queries);
  } finally {
    client.close();
    await product.close();
  }
  const baseline = await meilisearch(bench);
  if (baseline) await measure(baseline, queries);
}
