import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { BenchRecord } from './bench-record';
import { Random } from './random';

function readCorpus(folder: string): BenchRecord[][] {
  const names = readdirSync(folder).filter((name) => /\.jsonl(\.gz)?$/.test(name));
  if (names.length === 0) throw new Error(`${folder} has no .jsonl or .jsonl.gz file.`);
  return names.sort().map((name) => {
    const bytes = readFileSync(join(folder, name));
    const lines = (name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().split('\n');
    return lines
      .filter((line) => line.trim())
      .map((line) => ({ authors: [], tags: [], ...(JSON.parse(line) as { title: string }) }));
  });
}

/** The first half of one text and the second half of another: of its words or, with no spaces, its characters. */
function spliced(first: string, second: string): string {
  const separator = first.includes(' ') || second.includes(' ') ? ' ' : '';
  const [left, right] = [first, second].map((text) => (separator ? text.split(' ') : [...text])) as [
    string[],
    string[],
  ];
  return [...left.slice(0, Math.ceil(left.length / 2)), ...right.slice(Math.floor(right.length / 2))].join(
    separator,
  );
}

/** Real records in their files' order. Past their number, new ones are made from pairs within a file. */
export function* corpusRecords(folder: string, count: number, seed: number): Generator<BenchRecord> {
  const random = new Random(seed);
  const real = readCorpus(folder).flatMap((file) => file.map((record) => ({ record, file })));
  let wanted = Math.min(count, real.length);
  for (const [at, { record }] of real.entries()) {
    if (random.fraction() * (real.length - at) >= wanted) continue;
    wanted--;
    yield record;
  }
  for (let made = real.length; made < count; made++) {
    const { record, file } = random.pick(real);
    const other = random.pick(file);
    yield {
      ...record,
      title: spliced(record.title, other.title),
      authors: record.authors.map((author) => spliced(author, random.pick(file).authors[0] ?? author)),
      description: record.description && spliced(record.description, other.description ?? record.description),
      isbn: undefined,
    };
  }
}
