/// <reference types="vite/types/importMeta.d.ts" />
import { availableParallelism, cpus } from 'node:os';
import { basename } from 'node:path';
import { tempFolder } from '@anaquel/fixtures';
import { InvalidArgumentError, Option, program } from 'commander';
import { fixTimeZone } from '../src';
import { Bench, type BenchOptions, CACHE_FOLDER } from './bench';

interface Suite {
  /** For a suite too long to run with the others. */
  onlyWhenNamed?: boolean;
  run(bench: Bench): Promise<void>;
}

const suites = new Map(
  Object.entries(import.meta.glob<Suite>('./suites/**/*.suite.ts')).map(([path, load]) => [
    basename(path, '.suite.ts'),
    load,
  ]),
);

function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

const options = program
  .name('npm run bench --')
  .option('--books <count>', 'how many books the library has', positiveInteger, 150_000)
  .option('--seed <number>', 'chooses the books and the queries', positiveInteger, 1)
  .option('--corpus <folder>', 'real records, as .jsonl or .jsonl.gz files, in place of generated text')
  .option('--queries <file>', 'searches with their wanted books, as .jsonl, for the relevance suite')
  .option('--similar <file>', 'books with lists of similar ones, as .jsonl, for the similar suite')
  .option('--novels <files...>', 'FB2, MOBI or AZW3 books, for the conversion suite')
  .option('--files', "write each book's OPF, cover and EPUB beside metadata.db")
  .addOption(new Option('--only <suites...>', 'run only these').choices([...suites.keys()]))
  .option('--prepare', 'build and index the library, and measure nothing')
  .addHelpText('after', `\nGenerated libraries are kept in ${CACHE_FOLDER}. Delete it to free the space.`)
  .parse()
  .opts<BenchOptions & { only?: string[]; prepare?: boolean }>();

async function withBench(work: (bench: Bench) => Promise<unknown>): Promise<void> {
  const scratch = tempFolder();
  try {
    await work(new Bench(options, scratch.path));
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  } finally {
    scratch.remove();
  }
}

fixTimeZone('UTC');
console.log(
  `${options.books} books of ${options.corpus ? 'real records' : 'generated text'}, seed ${options.seed};`,
  `Node ${process.versions.node} on ${availableParallelism()} × ${cpus()[0]?.model}`,
);
if (options.prepare) await withBench((bench) => bench.indexedData());
for (const name of options.prepare ? [] : (options.only ?? suites.keys())) {
  const suite = await suites.get(name)!();
  if (options.only || !suite.onlyWhenNamed) await withBench((bench) => suite.run(bench));
}
// A suite that failed may have left a server of its own listening.
process.exit();
