import { closeSync, mkdirSync, openSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import type { AdminStatus } from '@anaquel/contracts';
import { CalibreLibrary, epub } from '@anaquel/fixtures';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import type { Product } from '../../src';
import { allBooks, titles, workspace } from './workspace';

const books = (count: number, from = 0) =>
  Array.from({ length: count }, (_, index) => ({
    title: `Book ${from + index}`,
    authors: [`Author ${index % 97}`],
    description: `A story about number ${index}.`,
  }));

function writeEpubs(root: string, specs: ReturnType<typeof books>) {
  mkdirSync(root, { recursive: true });
  for (const spec of specs) writeFileSync(join(root, `${spec.title}.epub`), epub(spec));
}

/** Starts the server, and ends it as soon as it has written more books or has no more to write. */
async function interrupt(server: Product, end: 'kill' | 'stop') {
  await server.start();
  const status = () => server.get<AdminStatus>('/api/admin/status');
  const before = (await status()).books;
  await expect
    .poll(() => status().then((now) => now.books > before || !now.scanning), { interval: 5 })
    .toBe(true);
  return server[end]();
}

test.each(['Calibre', 'EPUBs'])(
  'a scan of %s that is cut short again and again ends as a clean one',
  async (kind) => {
    const { path, product } = workspace();
    if (kind === 'Calibre') CalibreLibrary.create(path('library'), books(7000), { files: false });
    else writeEpubs(path('library'), books(1000));
    const clean = await allBooks(await product(['library']).start());
    expect(clean).toHaveLength(kind === 'Calibre' ? 7000 : 1000);

    const server = product(['library'], { scanned: false });
    await interrupt(server, 'kill');
    expect(await interrupt(server, 'stop')).toBe(0);
    await interrupt(server, 'kill');
    await (await server.start()).waitForScan();
    expect(await allBooks(server)).toEqual(clean);
    expect(await titles(server, '&q=%22number+777%22')).toEqual(['Book 777']);
  },
);

test('books that arrive through kill -9 are each recorded once', async () => {
  const { path, product } = workspace();
  writeEpubs(path('library'), books(1));
  const server = product(['library'], { scanned: false });
  await (await server.start()).waitForScan();
  await server.stop();
  writeEpubs(path('library'), books(1200, 1));
  await interrupt(server, 'kill');
  await (await server.start()).waitForScan();

  const state = new Database(join(server.dataDir, 'state.db'), { readonly: true });
  const arrived = state.prepare('SELECT bookId FROM arrivals WHERE mark IS NOT NULL').pluck().all();
  state.close();
  const expected = (await allBooks(server)).filter(({ title }) => title !== 'Book 0').map(({ id }) => id);
  expect(arrived.sort()).toEqual(expected.sort());
  expect(arrived).toHaveLength(1200);
});

test.each([
  ['header', 0],
  ['second half', 0.5],
])('a catalogue damaged from its %s on is rebuilt, with the same ids', async (_, from) => {
  const { path, product } = workspace();
  const library = CalibreLibrary.create(path('library'), books(2000), { files: false });
  const server = await product(['library']).start();
  const before = await allBooks(server);
  await server.stop();

  const catalog = join(server.dataDir, 'catalog.db');
  const { size } = statSync(catalog);
  const file = openSync(catalog, 'r+');
  writeSync(file, Buffer.alloc(size * (1 - from), 0xa5), 0, size * (1 - from), size * from);
  closeSync(file);
  library.edit(1, { publisher: 'Anybody' });
  await server.start();
  await server.waitForLog(/damaged/);
  expect(await allBooks(server)).toEqual(before);
});
