import { execFile } from 'node:child_process';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import type { BookPage } from '@anaquel/contracts';
import { fb2 } from '@anaquel/fixtures';
import which from 'which';
import { type Product, startProduct } from '../../src';
import type { Bench } from '../bench';
import { HttpClient, printTable, type TableRow, timingRow } from '../measure';

const COPIES = 10;
const RUNS = 3;

async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

const median = (samples: number[]): number =>
  Math.round(samples.toSorted((a, b) => a - b)[samples.length >> 1]!);

/** A FictionBook as long as a novel, made of the library's synopses. */
function generatedNovel(bench: Bench): string {
  const paragraphs: string[] = [];
  for (const { description } of bench.records())
    if (description && paragraphs.push(description) > 1200) break;
  const path = join(bench.scratch, 'novel.fb2');
  writeFileSync(path, fb2({ title: 'Novel', description: paragraphs.join('\n\n') }));
  return path;
}

async function download(product: Product, id: string, format: string): Promise<void> {
  const response = await product.fetch(`/api/books/${id}/files/${format}`);
  if (!response.ok) throw new Error(`A conversion answered ${response.status}: ${await response.text()}`);
  await response.arrayBuffer();
}

/** Each copy is a book of its own, so that no download finds another's conversion in the cache. */
async function serveCopies(bench: Bench, novel: string, large: boolean): Promise<[Product, string[]]> {
  const folder = join(bench.scratch, `${basename(novel)}-${String(large)}`, 'novels');
  mkdirSync(folder, { recursive: true });
  for (let copy = 0; copy < COPIES; copy++) copyFileSync(novel, join(folder, `${copy} ${basename(novel)}`));
  const product = await startProduct({
    libraries: large ? [await bench.library(), folder] : [folder],
    dataDir: large ? await bench.indexedData() : undefined,
    scanned: true,
  });
  const { items } = await product.get<BookPage>('/api/books?library=novels');
  return [product, items.map(({ id }) => id)];
}

async function timeNovel(bench: Bench, novel: string): Promise<TableRow> {
  const [product, ids] = await serveCopies(bench, novel, false);
  const calibre = which.sync('ebook-convert', { nothrow: true });
  const times = {
    first: [] as number[],
    epub: [] as number[],
    kepub: [] as number[],
    calibre: [] as number[],
  };
  try {
    for (let run = 0; run < RUNS; run++) {
      await product.restart();
      await product.waitForScan();
      for (const kind of ['first', 'epub', 'kepub'] as const) {
        times[kind].push(
          await milliseconds(() => download(product, ids.pop()!, kind === 'kepub' ? kind : 'epub')),
        );
      }
      const target = join(bench.scratch, 'calibre.epub');
      if (calibre)
        times.calibre.push(await milliseconds(() => promisify(execFile)(calibre, [novel, target])));
    }
  } finally {
    await product.close();
  }
  return {
    book: basename(novel),
    "EPUB, a server's first": median(times.first),
    EPUB: median(times.epub),
    KEPUB: median(times.kepub),
    'ebook-convert': calibre ? median(times.calibre) : 'not installed',
  };
}

async function timeSearchMeanwhile(bench: Bench, novel: string): Promise<TableRow> {
  const [product, ids] = await serveCopies(bench, novel, true);
  const client = new HttpClient(product.url, product.adminToken);
  const titles: string[] = [];
  for (const { title } of bench.records()) if (titles.push(title.slice(0, 40)) > 1000) break;
  const search = (turn: number): Promise<unknown> =>
    client.get(`/api/books?q=${encodeURIComponent(titles[turn % 1000]!)}`);
  try {
    for (let turn = 0; turn < 1000; turn++) await search(turn);
    let left = ids.length;
    const conversions = Promise.all(ids.map((id) => download(product, id, 'epub').finally(() => left--)));
    const samples: number[] = [];
    while (left > 0) samples.push(await milliseconds(() => search(samples.length)));
    await conversions;
    return timingRow(`a search during ${COPIES} conversions`, samples);
  } finally {
    client.close();
    await product.close();
  }
}

export async function run(bench: Bench): Promise<void> {
  const novels = bench.novels ?? [generatedNovel(bench)];
  const rows: TableRow[] = [];
  for (const novel of novels) rows.push(await timeNovel(bench, novel));
  printTable(`A converted download, until its last byte: the median of ${RUNS}, in ms`, rows);
  printTable('Meanwhile', [await timeSearchMeanwhile(bench, novels[0]!)]);
}
