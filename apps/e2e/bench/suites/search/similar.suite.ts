import { readFileSync } from 'node:fs';
import type { BookItem, BookPage } from '@anaquel/contracts';
import { startProduct } from '../../../src';
import type { Bench } from '../../bench';
import { HttpClient, printTable, timingRow } from '../../measure';

/** A line of the file: a book, and the books that someone else calls similar to it. */
interface JudgedBook {
  book: { title: string; author: string };
  similar: { author: string }[];
}

const plain = (name: string): string =>
  name
    .normalize('NFKD')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();

/** How many authors of each list in the file that `--similar` names are among our first ten. */
export async function run(bench: Bench): Promise<void> {
  if (!bench.similar) return console.log('\nThe similar suite needs --similar FILE.');
  const lines = readFileSync(bench.similar, 'utf8').trim().split('\n');
  const product = await startProduct({
    libraries: [await bench.library()],
    dataDir: await bench.indexedData(),
  });
  const client = new HttpClient(product.url, product.adminToken);
  try {
    await product.waitForScan();
    const samples: number[] = [];
    let shared = 0;
    for (const { book, similar } of lines.map((line) => JSON.parse(line) as JudgedBook)) {
      const query = new URLSearchParams({ q: book.title, author: book.author, limit: '100' });
      const found = await product.get<BookPage>(`/api/books?${query.toString()}`);
      const id = found.items.find(({ title }) => title === book.title)?.id;
      if (!id) continue;
      const { body, milliseconds } = await client.json<{ items: BookItem[] }>(
        `/api/books/${id}/similar?limit=10`,
      );
      const ours = new Set(body.items.flatMap(({ authors }) => authors.map(({ name }) => plain(name))));
      shared += [...new Set(similar.map(({ author }) => plain(author)))].filter((author) =>
        ours.has(author),
      ).length;
      samples.push(milliseconds);
    }
    printTable('Similar books', [
      { ...timingRow('the first ten', samples), 'authors shared': shared / samples.length },
    ]);
  } finally {
    client.close();
    await product.close();
  }
}
