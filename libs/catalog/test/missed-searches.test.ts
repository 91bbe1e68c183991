import { WHOLE_CATALOG } from '@anaquel/contracts';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { openCatalog, record, type TestCatalog } from './test-catalog';

let library: TestCatalog;
beforeAll(async () => {
  library = await openCatalog([
    record('The Wind in the Willows'),
    record('Carmilla', { tags: ['Horror'] }),
    record('Private Ledger', { id: 'ledger' }),
  ]);
  library.hidden.hide('ledger');
});
beforeEach(() => library.missed.clear());
afterAll(() => library.close());

const missed = () =>
  Object.fromEntries(library.missed.page({ limit: 100 }).items.map(({ query, times }) => [query, times]));
const send = (q: string, asker = 1) => library.titles(q, { asker });
const type = (text: string, from = 0, asker = 1) => {
  for (let end = from + 1; end <= text.length; end++) send(text.slice(0, end), asker);
};
const erase = (text: string, to = 1) => {
  for (let end = text.length - 1; end >= to; end--) send(text.slice(0, end));
};

test('two typed searches count as two', () => {
  type('the winds of winter');
  type('project hail mary');
  expect(missed()).toEqual({ 'the winds of winter': 1, 'project hail mary': 1 });
});

test('deleting a search leaves it counted once, and mending a typo counts only the result', () => {
  type('project hail mary');
  erase('project hail mary');
  type('piranesu');
  erase('piranesu', 7);
  type('piranesi', 7);
  expect(missed()).toEqual({ 'project hail mary': 1, piranesi: 1 });
});

test('a miss on the way to a book is none, whoever types meanwhile', () => {
  send('the wind in the wiz');
  send('zzyzx', 2);
  send('the wind in the willows');
  expect(missed()).toEqual({ zzyzx: 1 });
});

test('one book is counted together however it is asked for', () => {
  for (const q of ['Zzyzx', 'do you have zzyzx?', 'zzyzx!']) send(q);
  send('zzyzx', 2);
  expect(missed()).toEqual({ Zzyzx: 4 });
});

test('greetings, filtered searches, refreshes and books that the asker may not see are not missed', () => {
  for (const q of ['hola', 'Thanks!', 'zzyzx lang:es', 'private ledger']) send(q);
  library.titles('zzyzx', { refresh: true });
  expect(library.titles('carmila', {}, { ...WHOLE_CATALOG, barredTags: ['Horror'] })).toEqual([]);
  expect(missed()).toEqual({});
});

test('the list stays bounded, and keeps the frequent', async () => {
  const note = (query: string) => library.missed.note(query, { query, isLacking: () => true });
  for (const query of ['zzyzx', 'zzyzx']) note(query);
  for (let round = 0; round < 4; round++) {
    for (let at = 0; at < 600; at++) note(`word${round}x${at}`);
    library.missed.page({ limit: 1 });
  }
  const kept = await library.all((cursor) => library.missed.page({ limit: 100, cursor }));
  expect([kept[0]?.query, kept.length <= 1000]).toEqual(['zzyzx', true]);
});
