import { renameSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Scans } from '../../src';
import { RescanPace } from '../../src/libraries/rescan-pace';
import { groupFiles } from '../../src/scan/folder/group-files';
import { Ingest } from './harness';

test('every book file is in one group, which repeats no format, in whatever order they are listed', () => {
  const clues = () => ({ title: 'É', authors: [], owned: () => false });
  const name = fc
    .tuple(
      fc.constantFrom('a', 'A', 'é', 'e\u0301', 'metadata', 'cover'),
      fc.constantFrom('epub', 'EPUB', 'pdf', 'opf', 'jpg'),
    )
    .map((parts) => parts.join('.'));
  fc.assert(
    fc.property(fc.uniqueArray(name), (names) => {
      const groups = groupFiles(names, clues);
      const grouped = groups.flatMap(({ files }) => files.map((file) => file.name));
      expect(grouped.sort()).toEqual(names.filter((file) => /epub|pdf/i.test(file)).sort());
      for (const { files } of groups)
        expect(new Set(files.map(({ format }) => format)).size).toBe(files.length);
      expect(new Set(groups.map(({ key }) => key)).size).toBe(groups.length);
      expect(groupFiles(names.toReversed(), clues)).toEqual(groups);
    }),
    { seed: 4 },
  );
});

test('whatever is added, moved, removed or rebuilt, each file keeps one id and arrives once', async () => {
  const ingest = new Ingest();
  ingest.write({ 'books/Other.txt': 'x' });
  const open = async () => {
    await ingest.open(['books']);
    ingest.get(Scans).addOwnFolder('own', 'Own', ingest.path('own'));
  };
  await open();
  await ingest.scan();
  // A file's size stands for its content. No path is used twice, since new content there is an edit.
  const files = new Map<number, string>();
  const ids = new Map<number, string>();
  let paths = 0;
  const step = fc.tuple(fc.constantFrom('put', 'put', 'remove', 'swap'), fc.integer({ min: 1, max: 8 }));
  for (const [round, steps] of fc
    .sample(fc.array(step, { minLength: 3 }), { seed: 4, numRuns: 16 })
    .entries()) {
    for (const [action, size] of steps) {
      const [path, other] = [files.get(size), files.get(size + 1)];
      if (action === 'swap' && path && other) {
        for (const [from, to] of [
          [path, 'x'],
          [other, path],
          ['x', other],
        ])
          renameSync(ingest.path(from!), ingest.path(to!));
        files.set(size, other).set(size + 1, path);
      } else if (path) {
        rmSync(ingest.path(path));
        files.delete(size);
      }
      if (action !== 'put') continue;
      files.set(size, `own/${paths % 3}/${paths++}.txt`);
      ingest.write({ [files.get(size)!]: 'x'.repeat(size) });
    }
    if (round % 5 === 4) await ingest.loseCatalog().then(open);
    await ingest.get(Scans).request('own');
    const books = ingest.books.filter(({ libraryId }) => libraryId === 'own');
    const found = books.map(
      ({ folder, files: [file] }) => [file!.size, `own/${folder}/${file!.name}`] as const,
    );
    expect(new Map(found)).toEqual(files);
    for (const {
      id,
      files: [file],
    } of books) {
      if (!ids.has(file!.size)) ids.set(file!.size, id);
      expect(id).toBe(ids.get(file!.size));
    }
    expect(ingest.events('arrived').flat().sort()).toEqual([...ids.values()].sort());
  }
});

test('days of touches that change no book take a twentieth of the time, and an edit after quiet is prompt', () => {
  const pace = new RescanPace();
  let now = 0;
  for (let scan = 0; scan < 200; scan++) {
    pace.sawChange(now);
    for (const due = now + pace.delay(now) + 1500; now < due; now += 500) pace.sawChange(now);
    pace.scanned(now, 1500, false);
  }
  expect((200 * 1500) / now).toBeLessThan(0.05);
  pace.sawChange(now + 11_000);
  expect(pace.delay(now + 11_000)).toBe(250);
});
