import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import type { BookPage } from '@anaquel/contracts';
import { epub, findProgram } from '@anaquel/fixtures';
import { expect, test } from 'vitest';
import { allBooks, titles, workspace } from './workspace';

const program = findProgram('calibredb');

test.skipIf(!program)(
  'what Calibre itself adds, edits, exports and removes shows, and a book added again stays hidden or a favorite',
  { timeout: 300_000 },
  async () => {
    const { path, product } = workspace();
    const env = { ...process.env, CALIBRE_CONFIG_DIRECTORY: path('settings') };
    const calibredb = (...words: string[]) =>
      promisify(execFile)(program!, [...words, '--with-library', path('library')], { env });
    mkdirSync(path('library'));
    const names = ['Hidden', 'Liked', 'Plain'];
    for (const title of names) writeFileSync(path(`${title}.epub`), epub({ title, authors: ['Marta Olmo'] }));
    await calibredb('add', ...names.map((title) => path(`${title}.epub`)));
    const server = await product(['library']).start();
    const ids = Object.fromEntries((await allBooks(server)).map(({ title, id }) => [title, id]));
    await server.call('PUT', `/api/admin/hidden-books/${ids['Hidden']}`);
    await server.call('PUT', `/api/favorites/${ids['Liked']}`);

    await calibredb('set_metadata', '3', '--field', 'title:Edited');
    await expect.poll(() => titles(server)).toEqual(['Edited', 'Liked']);
    await calibredb('export', '1,2', '--single-dir', '--dont-write-opf', '--to-dir', path('exported'));
    await calibredb('remove', '1,2', '--permanent');
    await expect.poll(() => titles(server)).toEqual(['Edited']);
    await calibredb('add', ...readdirSync(path('exported')).map((name) => path('exported', name)));
    await server.scan();
    const books = await allBooks(server);
    expect(books.map(({ title }) => title).sort()).toEqual(['Edited', 'Liked']);
    const favorites = await server.get<BookPage>('/api/favorites');
    expect(favorites.items.map(({ id }) => id)).toEqual([books.find(({ title }) => title === 'Liked')!.id]);
  },
);
