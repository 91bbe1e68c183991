import type { BookPage } from '@anaquel/contracts';
import { startProduct } from '../../../src';
import type { Bench } from '../../bench';
import { HttpClient, printTable, processUsage, type TableRow, timingRow } from '../../measure';
import { plainFts5 } from './plain-fts5';
import { type Found, mixedQueries, type Query } from './queries';

const PER_KIND = 2000;
/** The baseline takes up to half a second a query, so it gets as many as fit in this time. */
const BASELINE_MS = 15_000;
const CONNECTIONS = 8;
/** Until about then, V8's compiler threads take a core from the server or the client. */
const WARM_FROM = 4000;

interface Answer {
  query: Query;
  milliseconds: number;
  /** Of the wanted book, from 0; -1 if it is not on the page. */
  place: number;
}

const pathOf = ({ text }: Query): string => `/api/books?q=${encodeURIComponent(text)}`;
const placeIn = (found: Found[], query: Query): number => found.findIndex((book) => query.isWanted?.(book));

function report(title: string, answers: Answer[]): void {
  const row = (kind: string, own: Answer[]): TableRow => {
    const share = (places: number): string =>
      ((100 * own.filter(({ place }) => place >= 0 && place < places).length) / own.length).toFixed(1);
    const judged = own.every(({ query }) => query.isWanted);
    return {
      ...timingRow(
        kind,
        own.map(({ milliseconds }) => milliseconds),
      ),
      ...(judged && { 'first %': share(1), 'top ten %': share(10) }),
    };
  };
  const kinds = [...new Set(answers.map(({ query }) => query.kind))].sort();
  printTable(title, [
    ...kinds.map((kind) =>
      row(
        kind,
        answers.filter(({ query }) => query.kind === kind),
      ),
    ),
    row('all', answers),
  ]);
}

async function measureBaseline(bench: Bench, queries: Query[]): Promise<void> {
  const baseline = await plainFts5(bench);
  const answers: Answer[] = [];
  const deadline = performance.now() + BASELINE_MS;
  for (const query of queries) {
    const started = performance.now();
    if (started > deadline) break;
    const found = baseline.search(query.text);
    answers.push({ query, milliseconds: performance.now() - started, place: placeIn(found, query) });
  }
  baseline.close();
  report('Plain FTS5 with ORDER BY bm25(), without HTTP', answers);
}

async function searchesPerSecond(client: HttpClient, queries: Query[]): Promise<number> {
  const waiting = queries.values();
  const started = performance.now();
  await Promise.all(
    Array.from({ length: CONNECTIONS }, async () => {
      for (const query of waiting) await client.json(pathOf(query));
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
    const answers: Answer[] = [];
    for (const query of queries) {
      const { body, milliseconds } = await client.json<BookPage>(pathOf(query));
      const found = body.items.map(({ title, authors }) => ({
        title,
        authors: authors.map(({ name }) => name),
      }));
      answers.push({ query, milliseconds, place: placeIn(found, query) });
    }
    report('Search over HTTP, from a cold start', answers);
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
  await measureBaseline(bench, queries);
}
