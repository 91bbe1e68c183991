import { CalibreLibrary } from '@anaquel/fixtures';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BatchPace } from '../../src/scan/batch-pace';
import { Ingest, numbered } from './harness';

function paceWithStoppedClock() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  return new BatchPace();
}

test('the first batch is small, and ten times the books take at most three times the batches', () => {
  const pace = paceWithStoppedClock();
  const commits: number[] = [];
  for (let books = 1, written = 0; books <= 1_500_000; books++) {
    if (!pace.isFull(books - written)) continue;
    pace.wrote(books - written);
    commits.push((written = books));
  }
  expect(commits[0]).toBe(500);
  expect(commits.length).toBeLessThan(3 * commits.filter((books) => books <= 150_000).length);
});

test('on a slow disk, a batch of one book is full after a few seconds', () => {
  const pace = paceWithStoppedClock();
  expect(pace.isFull(1)).toBe(false);
  vi.advanceTimersByTime(3001);
  expect(pace.isFull(1)).toBe(true);
});

test('a folder that is longer than the read-ahead loses no book', async () => {
  const ingest = new Ingest();
  const books = numbered(650).map((book) => ({ ...book, authors: [`Author of ${book.title}`] }));
  CalibreLibrary.create(ingest.path('library'), books, { database: false });
  await ingest.start(['library']);
  expect(ingest.titles).toEqual(books.map(({ title }) => title).sort());
});

test('Calibre books whose UUIDs differ only in case stay apart', async () => {
  const ingest = new Ingest();
  const uuid = 'abcdef11-2222-3333-4444-555555555555';
  CalibreLibrary.create(ingest.path('library'), [
    { title: 'Lower', uuid },
    { title: 'Upper', uuid: uuid.toUpperCase() },
  ]);
  await ingest.start(['library']);
  expect(ingest.titles).toEqual(['Lower', 'Upper']);
});
