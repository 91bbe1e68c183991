import { BookSuccessors } from '@anaquel/catalog';
import { StateDatabase } from '@anaquel/platform';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BookMarks, Readings } from '../src';
import { changed, isConflict, UNTOUCHED } from '../src/reading/reading-state';
import { book, openShelves, reader } from './open-shelves';

const mark = { kind: 'bookmark', place: { format: 'epub', section: 0 }, progress: 0, text: '' } as const;

it('never lets a device take back a place that it has not seen', () => {
  const saves = fc.array(
    fc.tuple(fc.constantFrom('a', 'b', 'c'), fc.double({ min: 0, max: 1, noNaN: true })),
  );
  const property = fc.property(saves, (steps) => {
    const seen = { a: 0, b: 0, c: 0 };
    let state = UNTOUCHED;
    for (const [deviceId, progress] of steps) {
      const change = { deviceId, progress, baseRevision: seen[deviceId] };
      const next = changed(state, change, 1);
      expect(next.progress).toBe(
        seen[deviceId] < state.revision ? Math.max(progress, state.progress) : progress,
      );
      expect(next.revision === state.revision).toBe(isConflict(state, change));
      [state, seen[deviceId]] = [next, next.revision];
    }
  });
  fc.assert(property, { seed: 1 });
});

it('pages through books that were finished at the same moment', async () => {
  const books = ['Nets', 'Tide', 'Salt'].map((title) => book(title, 'Voss'));
  const readings = (await openShelves(books)).module.get(Readings);
  for (const one of books) readings.change(1, one, { status: 'read', finishedAt: '1969-05-01T12:00:00Z' });
  const first = readings.books(reader(), 'read', { limit: 2 });
  const rest = readings.books(reader(), 'read', { limit: 2, cursor: first.nextCursor! });
  expect([...first.items, ...rest.items].map(({ id }) => id)).toEqual(['Salt', 'Tide', 'Nets']);
});

it('keeps the place, the rating and the marks when two books become one', async () => {
  const { module } = await openShelves([book('New', 'Voss')]);
  const [readings, marks] = [module.get(Readings), module.get(BookMarks)];
  for (const [readerId, read, rated] of [
    [1, 'Old', 'New'],
    [2, 'New', 'Old'],
  ] as const) {
    readings.change(readerId, { id: read }, { progress: 0.4 });
    readings.change(readerId, { id: rated }, { stars: 5 });
    for (const id of [read, rated]) marks.put(readerId, id, id, mark);
  }
  module.get(BookSuccessors).set('Old', 'New');
  for (const readerId of [1, 2]) {
    expect(readings.bookIds(readerId)).toEqual(['New']);
    expect(readings.of(readerId, 'New')).toMatchObject({ progress: 0.4, stars: 5 });
    expect(marks.count(readerId, 'New')).toBe(2);
  }
});

it('refuses a mark past the limit, and still edits one', async () => {
  const { module } = await openShelves([]);
  const marks = module.get(BookMarks);
  module.get(StateDatabase).transaction(() => {
    for (let id = 0; id < 2000; id++) marks.put(1, 'Nets', String(id), mark);
  });
  expect(() => marks.put(1, 'Nets', 'more', mark)).toThrow('2000 marks in a book');
  expect(marks.put(1, 'Nets', '7', { ...mark, note: 'Mine' }).note).toBe('Mine');
});
