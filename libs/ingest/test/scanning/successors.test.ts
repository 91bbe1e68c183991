import { cpSync, rmSync } from 'node:fs';
import { Catalog, HiddenBooks } from '@anaquel/catalog';
import { WHOLE_CATALOG } from '@anaquel/contracts';
import { CalibreLibrary, epub, pdf } from '@anaquel/fixtures';
import { expect, test } from 'vitest';
import { Ingest, numbered } from './harness';

const answerTo = (ingest: Ingest, id?: string) => ingest.get(Catalog).book(WHOLE_CATALOG, id!);
const uuid = (digit: number) => `${digit}1111111-2222-3333-4444-555555555555`;

test('a book that moves to another Calibre library, or is exported and added again, is followed', async () => {
  const ingest = new Ingest();
  const books = ['Hidden', 'Liked', 'Exported'].map((title, index) => ({ title, uuid: uuid(index) }));
  const from = CalibreLibrary.create(ingest.path('from'), [...books, ...numbered(4)]);
  const to = CalibreLibrary.create(ingest.path('to'), numbered(1, 9));
  const { ids } = await ingest.start(['to', 'from']);
  for (const title of ['Hidden', 'Exported']) ingest.get(HiddenBooks).hide(ids[title]!);
  await ingest.stop();
  from.remove(1, 2, 3);
  for (const book of books.slice(0, 2)) to.add({ ...book, formats: { epub: 'polished since' } });
  from.add({ title: 'Exported', formats: { epub: epub({ identifiers: { calibre: uuid(2) } }) } });
  from.add({ title: 'Hidden', formats: { epub: 'a better edition' } });
  await ingest.start();
  expect(ingest.titles.filter((title) => !title.startsWith('Book'))).toEqual(['Hidden', 'Liked']);
  expect(ingest.book('Hidden').files).toMatchObject([{ size: 'a better edition'.length }]);
  expect(answerTo(ingest, ids['Liked'])?.id).toBe(ingest.ids['Liked']);
  expect(ingest.get(HiddenBooks).page({ limit: 10 }).items).toHaveLength(2);
});

test('a file is followed when it is copied and then deleted, and when its parent folder is served', async () => {
  const ingest = new Ingest();
  for (const title of ['Hidden', 'Liked', 'Other']) ingest.write({ [`all/books/${title}.txt`]: title });
  const { ids } = await ingest.start(['all/books']);
  ingest.get(HiddenBooks).hide(ids['Hidden']!);
  for (const name of ['Hidden', 'Liked'])
    cpSync(ingest.path(`all/books/${name}.txt`), ingest.path(`all/books/${name} too.txt`));
  await ingest.scan();
  expect(ingest.titles).toEqual(['Liked', 'Liked too', 'Other']);
  for (const name of ['Hidden', 'Liked']) rmSync(ingest.path(`all/books/${name}.txt`));
  await ingest.scan();
  for (const root of ['all', 'all/books']) {
    await ingest.start([root]);
    expect(ingest.titles).toEqual(['Liked too', 'Other']);
    expect(answerTo(ingest, ids['Liked'])?.id).toBe(ingest.ids['Liked too']);
    expect(answerTo(ingest, ids['Other'])?.id).toBe(ingest.ids['Other']);
  }
});

test('books that become one answer to each of their ids, and are no mass deletion', async () => {
  const ingest = new Ingest();
  const titles = ['A', 'B', 'C'];
  const write = (folder: (format: string) => string) => {
    for (const title of titles) {
      ingest.write({
        [`books/${folder('epub')}/${title}.epub`]: epub({ title }),
        [`books/${folder('pdf')}/${title}.pdf`]: pdf({ title }),
        [`books/${folder('txt')}/${title}.txt`]: title,
      });
    }
  };
  write((format) => `as ${format}`);
  const before = (await ingest.start(['books'])).books;
  await ingest.stop();
  rmSync(ingest.path('books'), { recursive: true });
  write((format) => format);
  await ingest.start();
  expect(ingest.library).toMatchObject({ state: 'online', books: 3 });
  expect(before).toHaveLength(9);
  for (const { id, title } of before)
    expect(answerTo(ingest, id)).toMatchObject({ title, files: [{}, {}, {}] });
  expect(ingest.arrivals).toEqual([]);
});
