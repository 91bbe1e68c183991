import { execFileSync } from 'node:child_process';
import {
  closeSync,
  cpSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { AdminStatus, BookPage } from '@anaquel/contracts';
import { CalibreLibrary, epub, eventually, findProgram } from '@anaquel/fixtures';
import { Product } from '../../src';
import type { Bench } from '../bench';
import { HttpClient, percentiles, printTable, processUsage, type TableRow } from '../measure';
import { mixedQueries } from './search/queries';

declare const BUILD_DIR: string;

const MAX_EPUBS = 30_000;
const EPUBS_PER_FOLDER = 5;
const MAX_CACHING_MS = 90_000;

const SEARCH_PAUSE_MS = 10;
const ROUNDS = 5;
const ROUND_PAUSE_MS = 1000;

function secondsSince(start: number): number {
  return (performance.now() - start) / 1000;
}

/** What the process that a scan runs in has used, while there is one. */
function scanUsage(pid: number): { peakMb: number; diskMb: number } | null {
  try {
    const scan = parseInt(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8'));
    const diskBytes = /^read_bytes: (\d+)/m.exec(readFileSync(`/proc/${scan}/io`, 'utf8'))?.[1];
    const peakMb = processUsage(scan).peakRssMb;
    return peakMb ? { peakMb, diskMb: Number(diskBytes) / 2 ** 20 } : null;
  } catch {
    return null;
  }
}

function opfTree(bench: Bench): Promise<string> {
  return bench.cached('opf-tree', '', (folder) => {
    function* books(): Generator<Parameters<CalibreLibrary['add']>[0]> {
      for (const { isbn, ...record } of bench.records())
        yield { ...record, identifiers: isbn ? { isbn } : {} };
    }
    CalibreLibrary.create(folder, books(), { database: false });
  });
}

function plainEpubs(bench: Bench): Promise<string> {
  return bench.cached('epubs', '', (root) => {
    let made = 0;
    for (const record of bench.records()) {
      const folder = join(root, String(Math.floor(made / EPUBS_PER_FOLDER)));
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, `${made}.epub`), epub({ ...record, chapters: 20 }));
      if (++made === MAX_EPUBS) return;
    }
  });
}

const chunk = Buffer.alloc(2 ** 20);

/** A large metadata.db does not fit in one buffer. */
function readThrough(path: string): void {
  const file = openSync(path, 'r');
  while (readSync(file, chunk) > 0);
  closeSync(file);
}

function readOnce(root: string, deadline: number): void {
  for (const entry of readdirSync(root, { withFileTypes: true })) {
    if (performance.now() > deadline) return;
    if (entry.isDirectory()) readOnce(join(root, entry.name), deadline);
    else readThrough(join(root, entry.name));
  }
}

/** The disk is not what is measured. Some machines drop a file from their cache before a slow pass has ended. */
function cache(root: string): void {
  for (const deadline = performance.now() + MAX_CACHING_MS; performance.now() < deadline;) {
    const before = process.resourceUsage().fsRead;
    readOnce(root, deadline);
    if (process.resourceUsage().fsRead === before) return;
  }
}

/** Times from the process's start, and searches all the while. */
async function firstScan(source: string, product: Product, queries: string[]): Promise<TableRow> {
  const started = performance.now();
  await product.start();
  const client = new HttpClient(product.url, product.adminToken);
  const searches: number[] = [];
  let firstBooks = NaN;
  let scan = { peakMb: 0, diskMb: 0 };
  let status: AdminStatus;
  do {
    status = (await client.json<AdminStatus>('/api/admin/status')).body;
    if (status.books > 0 && Number.isNaN(firstBooks)) firstBooks = secondsSince(started);
    scan = scanUsage(product.pid) ?? scan;
    for (let count = 0; count < 5; count++) {
      await setTimeout(SEARCH_PAUSE_MS);
      searches.push((await client.json(queries[searches.length % queries.length]!)).milliseconds);
    }
  } while (status.scanning);
  const seconds = secondsSince(started);
  client.close();
  const { peakRssMb, rssMb } = processUsage(product.pid);
  return {
    source,
    books: status.books,
    seconds,
    'books/s': Math.round(status.books / seconds),
    'first books s': firstBooks,
    'search p99 ms': percentiles(searches).p99,
    'peak MB, both processes': Math.round(peakRssMb + scan.peakMb),
    'after MB': Math.round(rssMb),
    'MB from disk': Math.round(scan.diskMb),
  };
}

/** What an owner could write in ten minutes. It answers no search meanwhile. */
function plainScript(opfs: string, scratch: string): TableRow[] {
  const python = findProgram('python3');
  if (!python) return [];
  const script = join(BUILD_DIR, '../apps/e2e/bench/suites/plain-scan.py');
  const started = performance.now();
  const books = Number(execFileSync(python, [script, opfs, join(scratch, 'plain.db')], { encoding: 'utf8' }));
  const seconds = secondsSince(started);
  return [{ source: 'OPFs, by a plain script', books, seconds, 'books/s': Math.round(books / seconds) }];
}

/** Each round begins once the scan before it has ended. */
async function timed(
  product: Product,
  what: string,
  rounds: number,
  work: (round: number) => Promise<unknown>,
): Promise<TableRow> {
  const samples: number[] = [];
  for (let round = 1; round <= rounds; round++) {
    await product.waitForScan();
    await setTimeout(ROUND_PAUSE_MS);
    const started = performance.now();
    await work(round);
    samples.push(secondsSince(started));
  }
  const { p50, max } = percentiles(samples);
  return { what, 'median s': p50, 'max s': max };
}

async function editUntilFound(product: Product, library: CalibreLibrary, round: number): Promise<void> {
  const title = `Quixotically edited ${round}`;
  library.edit(round, { title });
  const path = `/api/books?q=${encodeURIComponent(title)}`;
  await eventually(async () => (await product.get<BookPage>(path)).items[0]?.title === title, 'the edit');
}

export async function run(bench: Bench): Promise<void> {
  const queries = mixedQueries(bench, 100).map(({ text }) => `/api/books?q=${encodeURIComponent(text)}`);
  const calibre = new CalibreLibrary(join(bench.scratch, 'library'), { files: false });
  cpSync(await bench.library(), calibre.root, { recursive: true });
  const sources = {
    'metadata.db': calibre.root,
    OPFs: await opfTree(bench),
    'plain EPUBs': await plainEpubs(bench),
  };

  const firstScans: TableRow[] = [];
  const rescans: TableRow[] = [];
  for (const [source, root] of Object.entries(sources)) {
    cache(root);
    const product = new Product({ libraries: [root] });
    const isCalibre = root === calibre.root;
    try {
      firstScans.push(await firstScan(source, product, queries));
      rescans.push(
        await timed(product, `${source}, no change`, isCalibre ? ROUNDS : 1, () => product.scan()),
      );
      if (root === sources.OPFs) firstScans.push(...plainScript(root, bench.scratch));
      if (!isCalibre) continue;
      const edit = (round: number): Promise<void> => editUntilFound(product, calibre, round);
      rescans.push(await timed(product, 'an edit in Calibre, until it is found', ROUNDS, edit));
    } finally {
      await product.close();
    }
  }
  printTable(
    'First scans, with up to 90 s of reading ahead into the page cache, and about 90 searches a second',
    firstScans,
  );
  printTable('Keeping in step', rescans);
}
