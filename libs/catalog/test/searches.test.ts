import { WHOLE_CATALOG } from '@anaquel/contracts';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { fold } from '../src';
import { snippetOf } from '../src/search/snippet';
import { parseQuery } from '../src/search/parse-query';
import { openCatalog, record, type TestCatalog } from './test-catalog';

const pdf = [{ format: 'pdf', name: 'book.pdf', size: 1, version: '1' }];
const titles = [
  ...[
    'The C Programming Language',
    'C# in Depth',
    'Effective C++',
    'Catch-22',
    'Re:Zero',
    'Not a Drop to Drink',
  ],
  ...[
    "Ender's Game",
    'Spider-Man',
    'Die Straße',
    'Ёлка',
    'Οδύσσεια',
    "L'Étranger",
    'Pride & Prejudice',
    '?',
    'Батман',
  ],
  ...[
    '吾輩は猫である',
    '红楼梦',
    '先生の顔',
    '蘇峰先生の『青年』',
    '채식주의자'.normalize('NFD'),
    'ガラスの仮面'.normalize('NFD'),
    'Café'.normalize('NFD'),
    'كِتَاب الأغاني',
  ],
  ...[
    'It',
    'It Ends with Us',
    'Italy',
    '1984',
    '1984 and After',
    'We',
    'We Were Liars',
    'Stand by Me',
    'Hobbit Lessons',
  ],
  ...['Caral', 'Carol', 'Carol Singers', 'Moonraker', 'Watership Down'],
];
const books = [
  ...titles.map((title) => record(title)),
  record('The Hobbit', {
    authors: ['J. R. R. Tolkien'],
    language: 'en',
    identifiers: { isbn: '9780261102217' },
  }),
  record('Cien años de soledad', {
    authors: ['Gabriel García Márquez'],
    language: 'es',
    publisher: 'Sudamericana',
  }),
  record('Solaris', {
    authors: ['Stanisław Lem'],
    language: 'pt-BR',
    files: pdf,
    identifiers: { isbn: '0-8044-2957-X' },
  }),
  record('Snømannen', { authors: ['Jo Nesbø'], tags: ['Nordic noir', 'Fiction.Crime'] }),
  record('Dune', {
    authors: ['Frank Herbert'],
    series: { name: 'Arrakis', index: 1 },
    tags: ['Science fiction'],
  }),
  record('Frank Herbert', {
    authors: ['Ann Critic'],
    description: 'On Dune, by Frank Herbert, and its sandworms.',
  }),
  record('Coral', { language: 'en' }),
  record('Harry Potter', { authors: ['J. K. Rowling'] }),
  record('The Idiot', {
    authors: ['Fyodor Dostoevsky'],
    description: 'A <b>naïve</b> prince returns from a sanatorium.',
  }),
];

let library: TestCatalog;
beforeAll(async () => void (library = await openCatalog(books)));
afterAll(() => library.close());
const search = (q: string, scope = WHOLE_CATALOG) => library.catalog.books(scope, { q });

test.each([
  ['C++', 'Effective C++'],
  ['c#', 'C# in Depth'],
  ['c language', 'The C Programming Language'],
  ['Catch-22', 'Catch-22'],
  ['Re:Zero', 'Re:Zero'],
  ['NOT a Drop', 'Not a Drop to Drink'],
  ['"watership', 'Watership Down'],
  ['?', '?'],
  ['enders game', "Ender's Game"],
  ['Ender’s Game', "Ender's Game"],
  ['ender game', "Ender's Game"],
  ['etranger', "L'Étranger"],
  ['jrr tolkien', 'The Hobbit'],
  ['Tolkien, J. R. R.', 'The Hobbit'],
  ['spiderman', 'Spider-Man'],
  ['pride and prejudice', 'Pride & Prejudice'],
  ['anos', 'Cien años de soledad'],
  ['stanislaw', 'Solaris'],
  ['nesbo', 'Snømannen'],
  ['strasse', 'Die Straße'],
  ['елка', 'Ёлка'],
  ['οδυσσεια', 'Οδύσσεια'],
  ['café', 'Café'],
  ['كتاب الاغاني', 'كِتَاب الأغاني'],
  ['猫', '吾輩は猫である'],
  ['は猫', '吾輩は猫である'],
  ['輩は猫で', '吾輩は猫である'],
  ['先生の', '先生の顔'],
  ['先生の『', '蘇峰先生の『青年』'],
  ['楼', '红楼梦'],
  ['식주', '채식주의자'],
  ['ｶﾞﾗｽ', 'ガラスの仮面'],
  ['marquez soledad', 'Cien años de soledad'],
  ['soledad garcia marq', 'Cien años de soledad'],
  ['sudamericana', 'Cien años de soledad'],
  ['It', 'It'],
  ['1984', '1984'],
  ['We', 'We'],
  ['stand by me', 'Stand by Me'],
  ['hobbit', 'The Hobbit'],
  ['caral', 'Caral'],
  ['frank herbert', 'Dune'],
  ['title:frank', 'Frank Herbert'],
  ['series:arrakis', 'Dune'],
  ['noir', 'Snømannen'],
  ['9780261102217', 'The Hobbit'],
  ['978-0-261-10221-7', 'The Hobbit'],
  ['0261102214', 'The Hobbit'],
  ['ISBN 0-261-10221-4', 'The Hobbit'],
  ['080442957x', 'Solaris'],
  ['9780804429573', 'Solaris'],
])('%s finds %s first, as typed', (q, title) => {
  const { items, correctedQuery } = search(q);
  expect([items[0]?.title.normalize(), correctedQuery]).toEqual([title, undefined]);
});

test.each([
  ['hary poter', 'harry potter', 'Harry Potter'],
  ['hary pott', 'harry pott', 'Harry Potter'],
  ['dostoyevsky', 'dostoevsky', 'The Idiot'],
  ['dostoyevski', 'dostoevsky', 'The Idiot'],
  ['odstoevksy', 'dostoevsky', 'The Idiot'],
  ['dnue', 'dune', 'Dune'],
  ['sanatorum', 'sanatorium', 'The Idiot'],
  ['carol singers lang:es', undefined, undefined],
  ['caral lang:en', undefined, undefined],
  ['caral singers', 'carol singers', 'Carol Singers'],
  ['moon raker', 'moonraker', 'Moonraker'],
  ['watershipdown', 'watership down', 'Watership Down'],
  ['dune by frank herbert', undefined, 'Dune'],
  ['solaris lem please', undefined, 'Solaris'],
  ['solaris lem carol', undefined, 'Solaris'],
  ['吾輩は犬である', undefined, '吾輩は猫である'],
  ['the xqzwv', undefined, undefined],
  ['"hary potter"', undefined, undefined],
  ['"hary potter" lang:en', undefined, undefined],
  ['"hary potter" rowling', '"harry potter" rowling', 'Harry Potter'],
  ['"potter hary" rowling', undefined, undefined],
  ['"caral singers" carol', undefined, undefined],
  ['😀', undefined, undefined],
])('%s is corrected to %s', (q, corrected, title) => {
  const { items, correctedQuery } = search(q);
  expect([correctedQuery, items[0]?.title]).toEqual([corrected, title]);
});

test.each([
  ['author:herbert', ['Dune']],
  ['author:"frank herbert"', ['Dune']],
  ['"herbert frank"', []],
  ['"its sandworms"', ['Frank Herbert']],
  ['tag:fiction', ['Dune', 'Snømannen']],
  ['tag:"science fiction"', ['Dune']],
  ['dune tag:science', ['Dune']],
  ['lang:es', ['Cien años de soledad']],
  ['lang:spa', ['Cien años de soledad']],
  ['lang:Spanish', ['Cien años de soledad']],
  ['lang:pt', ['Solaris']],
  ['lang:pt-br', ['Solaris']],
  ['FORMAT:PDF', ['Solaris']],
  ['dune format:pdf', []],
])('%s finds exactly %j', (q, expected) => {
  expect(library.titles(q).sort()).toEqual(expected);
});

test('a correction never comes from a book that the scope hides', () => {
  const child = { ...WHOLE_CATALOG, barredTags: ['FICTION'] };
  expect(search('snomanen').correctedQuery).toBe('snomannen');
  expect(search('snomanen', child)).toEqual({
    items: [],
    nextCursor: null,
    unsure: true,
    wanted: 'snomanen',
  });
});

test('a query over the limit and a foreign cursor are refused', () => {
  expect(() => search('a'.repeat(257))).toThrow(/at most 256/);
  const { nextCursor } = library.catalog.books(WHOLE_CATALOG, { limit: 1 });
  for (const cursor of ['junk', nextCursor!]) {
    expect(() => library.catalog.books(WHOLE_CATALOG, { q: 'it', cursor })).toThrow(/not from this list/);
  }
});

describe('snippets', () => {
  test('show a match in the synopsis as text, and are left out when the title explains it', () => {
    const { text, matches } = search('sanatorium naive').items[0]!.snippet!;
    expect(text).toBe('A <b>naïve</b> prince returns from a sanatorium.');
    expect(matches.map(({ start, end }) => text.slice(start, end))).toEqual(['naïve', 'sanatorium']);
    expect(search('idiot').items[0]).not.toHaveProperty('snippet');
  });

  test('mark the very word, whatever folding did to the text before it', () => {
    const word = fc.constantFrom(
      'Straße',
      'Æon',
      '«Ёлка»',
      '吾輩',
      '猫',
      'C++',
      'ﬁn',
      '😀',
      '𠮷野',
      'İz',
      '—',
      'so\u00adft',
      'plain',
      'a_b',
    );
    const property = fc.property(fc.array(word, { minLength: 1, maxLength: 80 }), fc.nat(), (words, at) => {
      const wanted = words[at % words.length]!;
      fc.pre(fold(wanted) !== '');
      const { text, matches } = snippetOf(
        words.join(' '),
        parseQuery(`"${wanted.replace(/[«»]/g, '')}"`).terms,
      )!;
      expect(text).not.toMatch(/\p{Surrogate}/u);
      expect(matches.length).toBeGreaterThan(0);
      for (const { start, end } of matches) expect(text.slice(start, end)).toBe(wanted.replace(/[«»]/g, ''));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test('ties go to the better rated book, then to the more delivered, even past the ranked window', async () => {
  const copies = Array.from({ length: 150 }, (_, at) =>
    record(`Poems ${at}x`, { id: `p${at}`, rating: at === 140 ? 8 : null }),
  );
  const own = await openCatalog(copies);
  own.popularity.record('p50');
  expect(own.titles('poems').slice(0, 3)).toEqual(['Poems 140x', 'Poems 50x', 'Poems 0x']);
  await own.close();
});

test('a correction holds on later pages', async () => {
  const own = await openCatalog(Array.from({ length: 5 }, (_, at) => record(`Dragons ${at}`)));
  const pages = await own.all((cursor) => {
    const page = own.catalog.books(WHOLE_CATALOG, { q: 'dragnos', limit: 2, cursor });
    return { ...page, items: [[page.correctedQuery, page.items.length]] };
  });
  expect(pages).toEqual([
    ['dragons', 2],
    ['dragons', 2],
    ['dragons', 1],
  ]);
  await own.close();
});
