import { join } from 'node:path';
import type { BookPage } from '@anaquel/contracts';
import { CalibreLibrary, coverImage } from '@anaquel/fixtures';
import { FakeTelegram, startProduct } from '../../src';
import type { Bench } from '../bench';
import { HttpClient, printTable, type TableRow, timeTurns, timingRow } from '../measure';

const BOOKS = 100;
const VIEWS_EACH = 10;

export async function run(bench: Bench): Promise<void> {
  const cover = coverImage();
  const covered = CalibreLibrary.create(
    join(bench.scratch, 'covered'),
    Array.from({ length: BOOKS }, (_, index) => ({ title: `Covered ${index}`, cover })),
  );
  const telegram = await FakeTelegram.start();
  const product = await startProduct({
    libraries: [await bench.library(), covered.root],
    dataDir: await bench.indexedData(),
    telegram,
    updates: 'webhook',
    env: { ACCESS: 'public', TELEGRAM_MESSAGES_PER_SECOND: '100000' },
    scanned: true,
  });
  const client = new HttpClient(product.url, product.adminToken);
  try {
    const { items } = await product.get<BookPage>(`/api/books?library=covered&limit=${BOOKS}`);
    const thumbnails = (what: string, turns: number): Promise<TableRow> =>
      timeTurns(what, turns, async (turn) => {
        const { status } = await client.get(items[turn % BOOKS]!.coverUrl!);
        if (status !== 200) throw new Error(`A cover answered ${status}`);
      });
    // Each view is a new reader's, so that no chat's flood limit is timed.
    const cards = async (what: string, turns: number): Promise<TableRow> => {
      const samples: number[] = [];
      for (let turn = 0; turn < turns; turn++) {
        const reader = telegram.user();
        await reader.ask('/start');
        const started = performance.now();
        await reader.ask(`/start book_${items[turn % BOOKS]!.id}`);
        const { method, at } = telegram.calls.findLast((call) => call.method.startsWith('send'))!;
        if (method !== 'sendPhoto') throw new Error('A card came without its cover.');
        samples.push(at - started);
      }
      return timingRow(what, samples);
    };
    printTable('Covers of 600 × 900 pixels', [
      await thumbnails('a thumbnail, made', BOOKS),
      await thumbnails('a thumbnail, kept', BOOKS * VIEWS_EACH),
      await cards('a card in a chat, its cover made and uploaded', BOOKS),
      await cards('a card in a chat, its cover sent by id', BOOKS * VIEWS_EACH),
    ]);
  } finally {
    client.close();
    await product.close();
    await telegram.close();
  }
}
