import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { type AdminStatus, adminStatusSchema, type Page, type ScanProblem } from '@anaquel/contracts';
import { CalibreLibrary } from '@anaquel/fixtures';
import { expect, test } from 'vitest';
import { allBooks, titles, workspace } from './workspace';

test("with no path the sample is served, and it never mixes with a real library's books", async () => {
  const { path, product } = workspace();
  const server = await product([]).start();
  const sample = await allBooks(server);
  expect(sample).toHaveLength(25);
  CalibreLibrary.create(path('library'), [{ title: 'Real' }]);
  await server.restart({ LIBRARY_PATH: path('library', 'metadata.db') });
  expect(await titles(server)).toEqual(['Real']);
  await server.restart({ LIBRARY_PATH: undefined });
  expect(await allBooks(server)).toEqual(sample);
});

test('a wrong path is named, and stops the start only if there is nothing else to serve', async () => {
  const { path, product } = workspace();
  writeFileSync(path('Dune.epub'), 'x');
  const { code, stderr } = await product(['typo', 'Dune.epub']).run(['serve']);
  expect(code).toBe(1);
  expect(stderr).toContain(`${path('typo')} does not exist`);
  expect(stderr).toContain(`${path('Dune.epub')} is not a folder`);

  CalibreLibrary.create(path('library'), [{ title: 'Real' }]);
  const server = await product(['typo', 'library']).start();
  expect(adminStatusSchema.parse(await server.get('/api/admin/status'))).toMatchObject({
    books: 1,
    libraries: [
      { name: 'typo', state: 'offline', problem: expect.stringContaining('does not exist') },
      { name: 'library', state: 'online', books: 1 },
    ],
  });
});

test('the API scans, reports bad files by pages and confirms a deletion, for admins alone', async () => {
  const { path, product } = workspace();
  mkdirSync(path('books'));
  writeFileSync(path('books', 'Good.txt'), 'x');
  for (const name of ['a.epub', 'b.epub']) writeFileSync(path('books', name), '');
  const server = await product(['books']).start();
  const [library] = (await server.get<Page<{ id: string }>>('/api/admin/libraries')).items;
  const base = `/api/admin/libraries/${library!.id}`;

  expect(await server.call('POST', '/api/admin/scans')).toMatchObject({
    status: 202,
    body: { scanning: true },
  });
  await server.waitForScan();
  await expect.poll(() => server.get('/api/scan-progress')).toEqual({ scanning: false, fraction: null });
  const first = await server.get<Page<ScanProblem>>(`${base}/problems?limit=1`);
  expect(first.items).toEqual([
    { path: 'a.epub', cause: 'empty', detail: 'The file is empty.', listed: false },
  ]);
  expect(await server.get(`${base}/problems?cursor=${first.nextCursor}`)).toMatchObject({
    items: [{ path: 'b.epub' }],
    nextCursor: null,
  });

  expect((await server.call('POST', `${base}/deletion`)).status).toBe(409);
  expect((await server.call('POST', '/api/admin/libraries/other/scans')).status).toBe(404);
  renameSync(path('books'), path('gone'));
  expect((await server.scan()).libraries).toMatchObject([{ state: 'offline', books: 1 }]);
  expect((await server.call('POST', `${base}/deletion`, { as: null })).status).toBe(401);
  expect(await titles(server)).toEqual(['Good']);
  expect((await server.call('POST', `${base}/deletion`)).status).toBe(202);
  expect((await server.waitForScan<AdminStatus>()).books).toBe(0);
});

test('`anaquel scan` asks the running server, or scans its libraries itself', async () => {
  const { path, product } = workspace();
  const library = CalibreLibrary.create(path('library'), [{ title: 'One' }]);
  const server = await product(['library']).start();
  const scan = () => server.run(['scan'], { LIBRARY_PATH: undefined });
  expect(await scan()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('library: 1 book (no changes)'),
  });
  expect(await server.run(['serve'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Another Anaquel'),
  });

  await server.stop();
  library.add({ title: 'Two' });
  expect(await scan()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('library: 2 books (1 added)'),
  });
  renameSync(library.root, path('gone'));
  expect(await scan()).toMatchObject({ code: 1, stderr: expect.stringContaining('library is offline') });
});

test("a year is the one in the owner's time zone, also after the zone is set", async () => {
  const { path, product } = workspace();
  CalibreLibrary.create(path('library'), [{ title: 'New Year', pubdate: '1999-12-31 23:00:00+00:00' }]);
  const server = await product(['library']).start({ TZ: 'UTC' });
  expect(await allBooks(server)).toMatchObject([{ year: 1999 }]);
  await server.restart({ TZ: 'Europe/Madrid' });
  expect(await allBooks(server)).toMatchObject([{ year: 2000 }]);
});

test('`anaquel scan` counts the books of a database whose folders are missing, and says that they are', async () => {
  const { path, product } = workspace();
  CalibreLibrary.create(path('library'), [{ title: 'One' }, { title: 'Two' }], { files: false });
  expect(await product(['library']).run(['scan'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('library: 2 books'),
    stderr: expect.stringMatching(/^\S+ has Calibre's database, but its book folders are not there/),
  });
});
