import { hash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { startProduct } from '../src';
import type { BenchRecord } from './library/bench-record';
import { writeCalibreLibrary } from './library/calibre-library';
import { corpusRecords } from './library/corpus-records';
import { generatedRecords } from './library/generated-records';
import { withProlificAuthor } from './library/prolific-author';

declare const BUILD_DIR: string;

export const CACHE_FOLDER = join(tmpdir(), 'anaquel-bench');

export interface BenchOptions {
  books: number;
  seed: number;
  corpus?: string;
  queries?: string;
  similar?: string;
  novels?: string[];
  files?: boolean;
}

/** What a suite is given. Each `suites/NAME.suite.ts` exports `run(bench)`. */
export class Bench {
  readonly books: number;
  readonly seed: number;
  readonly queries: string | undefined;
  readonly similar: string | undefined;
  readonly novels: string[] | undefined;

  constructor(
    private readonly options: BenchOptions,
    /** An empty folder, removed when the suite ends. */
    readonly scratch: string,
  ) {
    this.books = options.books;
    this.seed = options.seed;
    this.queries = options.queries;
    this.similar = options.similar;
    this.novels = options.novels;
  }

  /** The library's books, the same each time. */
  records(): Iterable<BenchRecord> {
    const { books, seed, corpus } = this.options;
    return withProlificAuthor(
      corpus ? corpusRecords(corpus, books, seed) : generatedRecords(books, seed),
      books,
    );
  }

  /** A Calibre library that later runs reuse, so leave it as it is. */
  library(): Promise<string> {
    const { files = false } = this.options;
    return this.cached(files ? 'files' : 'database', '', (folder) =>
      writeCalibreLibrary(folder, this.records(), files),
    );
  }

  /** A data folder of the suite's own, in which `library()` has been scanned. */
  async indexedData(): Promise<string> {
    const library = await this.library();
    const bundles = readdirSync(BUILD_DIR).filter((name) => name.endsWith('.cjs'));
    const build = hash('sha1', Buffer.concat(bundles.map((name) => readFileSync(join(BUILD_DIR, name)))));
    const scanned = await this.cached(
      `${basename(library)}-data-${hash('sha1', BUILD_DIR).slice(0, 6)}`,
      build,
      async (dataDir) => {
        const product = await startProduct({ libraries: [library], dataDir });
        try {
          await product.waitForScan();
          await product.stop();
        } finally {
          await product.close();
        }
      },
    );
    const copy = mkdtempSync(join(this.scratch, 'data-'));
    cpSync(scanned, copy, { recursive: true });
    return copy;
  }

  /** A folder that `make` fills, unless an earlier run with these options and this `version` did. */
  async cached(
    name: string,
    version: string,
    make: (folder: string) => Promise<void> | void,
  ): Promise<string> {
    const { books, seed, corpus } = this.options;
    const source = corpus ? hash('sha1', resolve(corpus)).slice(0, 8) : 'generated';
    const folder = join(CACHE_FOLDER, `${source}-${books}-${seed}`, name);
    const stamp = `${folder}.done`;
    if (existsSync(stamp) && readFileSync(stamp, 'utf8') === version) return folder;

    for (const stale of [stamp, folder]) rmSync(stale, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    const started = performance.now();
    await make(folder);
    writeFileSync(stamp, version);
    console.log(`Prepared ${name} in ${((performance.now() - started) / 1000).toFixed(1)} s`);
    return folder;
  }
}
