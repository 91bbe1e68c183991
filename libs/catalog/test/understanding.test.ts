import { WHOLE_CATALOG } from '@anaquel/contracts';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type BookQuery, type BookRecord, nameId } from '../src';
import { languagesOf, stemOf } from '../src/text/stem';
import { openCatalog, record, type TestCatalog } from './test-catalog';

const by = (author: string, title: string, more: Partial<BookRecord> = {}) =>
  record(title, { id: title, authors: [author], language: 'en', ...more });
const books = [
  by('Jane Austen', 'Lady Susan'),
  by('Jane Austen', 'Emma', { rating: 10 }),
  by('Jane Austen', 'Some Good Books'),
  by('Ann Critic', 'Austen and Her World'),
  ...['Low Tide', 'Nets', 'Winter Ferry'].map((title, at) =>
    by('Marta Olmo', title, { series: { name: 'Harbour Tales', index: at + 1 } }),
  ),
  by('Paula Hawkins', 'The Girl on the Train'),
  by('Ernest Hemingway', 'The Old Man and the Sea', { description: 'A fisherman, alone on the ocean.' }),
  by('Charles Dickens', 'A Tale of Two Cities'),
  by('William Shakespeare', 'Henry VIII'),
  by('Fyodor Dostoyevsky', 'Crime and Punishment'),
  by('Jules Verne', 'The Mysterious Island'),
  by('Лев Толстой', 'Война и мир', { language: 'ru' }),
  by('Bram Stoker', 'Dracula', { tags: ['Horror'] }),
  by('Herman Melville', 'Moby Dick; Or, The Whale', {
    tags: ['Whales -- Fiction'],
    description: 'A captain hunts the creature that took his leg.',
  }),
  by('Ann Critic', 'Little Books About Old Furniture'),
  by('John Green', 'Looking for Alaska'),
  by('James Michener', 'Alaska'),
  by('Various', 'Harbour Almanac'),
  by('Carl Various', 'Tin Roofs', { rating: 10 }),
  by('Terry Pratchett', 'Good Omens'),
  by('Ann Critic', 'Omens', { rating: 10 }),
  by('Ann Critic', 'The Black Mountain Goat'),
  by('Holly Black', 'Tithe', { rating: 10 }),
  by('知里真志保', 'アイヌ語学', { rating: 10 }),
  by('佐藤', '知らない町'),
  by('Nick Hornby', 'About a Boy'),
  by('Herman Wouk', 'The Winds of War', { description: 'In the winter of 1939, a family goes to Berlin.' }),
  by('Ana Sal', 'Canciones marineras', { language: 'es' }),
  by('Ana Sal', 'Recetas de la abuela', { language: 'es', tags: ['Cocina'] }),
  by('Eva Stein', 'Die alten Häuser', { language: 'de' }),
  by('Ola Nowak', 'Zimowe opowieści', { language: 'pl' }),
  by('Carlo Collodi', 'Pinocchio', { id: 'english' }),
  by('C. Lorenzini', 'Pinocchio', { id: 'italian', language: 'it' }),
  ...['龍門客棧', '东海渔歌', 'أسرار الصحراء', 'ガラスの森', 'हिन्दी कहानियाँ', 'سال ۱۹۸۴', 'תנ״ך מבואר'].map(
    (title) => record(title),
  ),
];

let library: TestCatalog;
beforeAll(async () => void (library = await openCatalog(books)));
afterAll(() => library.close());
const search = (q: string, more: BookQuery = {}, scope = WHOLE_CATALOG) =>
  library.catalog.books(scope, { q, ...more });

const MEANT: Record<string, string[]> = {
  Emma: [
    'austen',
    'books by jane austen',
    'libros de austen',
    'Austen, Jane',
    'i want some austen',
    'give me a good austen book',
  ],
  'Winter Ferry': [
    ...['harbour tales 3', 'harbour tales #3', 'Harbour Tales, Book Three', 'harbour tales vol. III'],
    ...['the third harbour tales book', 'harbour tales tomo 3', 'Winter Ferry (Harbour Tales, #3)'],
  ],
  'The Girl on the Train': [
    ...[
      'girl on a train',
      'the girls on the train',
      'The Girl on the Train: A Novel (Shop Classics) - PAULA HAWKINS',
    ],
    ...['Paula_Hawkins-The_Girl_on_the_Train_(2015).epub', 'TheGirlOnTheTrain.pdf'],
  ],
  'The Old Man and the Sea': ['the old man and the ocean'],
  'A Tale of Two Cities': ['a tale of 2 cities', 'dikens'],
  'Harbour Almanac': ['various'],
  'Henry VIII': ['henry 8', 'henry the eighth'],
  'Crime and Punishment': ['dostoevski crime', 'Dostojewskij', 'Достоевский', 'книги Достоевского'],
  'The Mysterious Island': ['julio verne', 'qualcosa di verne'],
  'Война и мир': ['tolstoy', 'voyna i mir', 'книги Толстого', 'войны и мира'],
  Dracula: [
    'книги Стокера',
    ...[
      'do you have Dracula?',
      'quiero el libro de dracula',
      'Hallo, hast du Dracula?',
      'je cherche dracula svp',
    ],
    ...['у вас есть dracula?', 'dracula var mı', '有没有dracula', 'draculaはありますか'],
    ...[
      'can you send me dracula please',
      'kannst du mir dracula schicken',
      'je voudrais lire dracula',
      'есть ли у вас dracula',
      'क्या आपके पास dracula है',
      'มี dracula ไหม',
      '你们有dracula吗',
      'can you recommend some good horror books',
    ],
  ],
  'Moby Dick; Or, The Whale': [
    'books about whales',
    'whale books',
    'a book about a captain who hunts a creature',
  ],
  'Looking for Alaska': ['looking for alaska', 'do you have looking for alaska'],
  'About a Boy': ['about a boy'],
  'Good Omens': ['do you have good omens'],
  'The Black Mountain Goat': ['The Black M'],
  'Canciones marineras': ['canción marinera'],
  'Recetas de la abuela': ['libros de cocina'],
  'Die alten Häuser': ['das alte Haus'],
  'Zimowe opowieści': ['zimowa opowieść'],
  龍門客棧: ['龙门客栈'],
  东海渔歌: ['東海漁歌', '请问有没有东海渔歌'],
  'أسرار الصحراء': ['صحراء'],
  知らない町: ['知'],
  ガラスの森: ['がらすの森'],
  'हिन्दी कहानियाँ': ['हिंदी'],
  'سال ۱۹۸۴': ['1984'],
  'תנ״ך מבואר': ['תנך'],
};

test.each(Object.entries(MEANT).flatMap(([title, searches]) => searches.map((q) => [q, title])))(
  '%s is taken for %s',
  (q, title) => {
    const { items, unsure } = search(q);
    expect([items[0]?.title, unsure]).toEqual([title, undefined]);
  },
);

test.each([
  ['The Winds of Winter', 'The Winds of Winter', 'The Winds of War'],
  ['do you have the winds of winter?', 'the winds of winter', 'The Winds of War'],
  ['Persuasion by Jane Austen', 'Persuasion by Jane Austen', 'Emma'],
  ['Dracula - Maria Ionescu', 'Dracula - Maria Ionescu', 'Dracula'],
  ['хочу почитать Дюну', 'Дюну', undefined],
  ['do you have great expectations', 'great expectations', undefined],
  ['harbour tales 7', 'harbour tales 7', 'Low Tide'],
  ['books about zeppelins', 'zeppelins', undefined],
  ['"girl on a train"', '"girl on a train"', undefined],
  ['author:dostoevski', 'author:dostoevski', undefined],
])('%s is not in the library', (q, wanted, nearest) => {
  const { items, ...rest } = search(q);
  expect(rest).toEqual({ unsure: true, wanted, nextCursor: null });
  expect(items.map(({ title }) => title)).toEqual(nearest ? expect.arrayContaining([nearest]) : []);
});

test('a row for the author or the series that is named leads the first page', () => {
  const austen = { kind: 'author', id: nameId('Jane Austen'), name: 'Jane Austen', books: 3 };
  const { named, nextCursor } = search('austen', { limit: 1 });
  expect([named, search('austen', { cursor: nextCursor! }).named]).toEqual([austen, undefined]);
  expect(search('harbour tales').named).toMatchObject({ kind: 'series', name: 'Harbour Tales', books: 3 });
  expect(search('emma').named).toBeUndefined();
});

test('a greeting is small talk', () => {
  for (const q of ['hola', 'Thank you!', 'привет', 'こんにちは'])
    expect(search(q)).toMatchObject({ smallTalk: true });
});

test('among equals, the reader’s language comes first and hides no other', () => {
  const ids = (language: string) =>
    search('pinocchio', {
      preferences: { readingLanguages: [language], preferredFormat: null, locale: 'en' },
    }).items.map(({ id }) => id);
  expect([ids('it'), ids('en')]).toEqual([
    ['italian', 'english'],
    ['english', 'italian'],
  ]);
});

test('nothing in an answer tells a barred book from one that the library lacks', async () => {
  const without = await openCatalog(books.filter(({ title }) => title !== 'Dracula'));
  for (const q of [
    'dracula',
    'draculas',
    'drakula',
    'stoker',
    'bram stocker',
    'books about horror',
    'dracula emma austen',
  ]) {
    expect(search(q, {}, { ...WHOLE_CATALOG, barredTags: ['Horror'] }), q).toEqual(
      without.catalog.books(WHOLE_CATALOG, { q }),
    );
  }
  await without.close();
});

test.each([
  ['The Winds of Winter', []],
  ['harbour tales 3', ['Winter Ferry']],
  ['harbour tales 7', []],
  ['girl on a train (Shop Classics) by Paula Hawkins', ['The Girl on the Train']],
  ['fisherman', ['The Old Man and the Sea']],
  ['dracola', []],
  ['drac', []],
])('a follow of %s fires for %j', (q, ids) => {
  expect(
    library.catalog.matching(
      WHOLE_CATALOG,
      { q },
      books.map(({ id }) => id),
    ),
  ).toEqual(ids);
});

test('the ids of names do not depend on how searches fold them', () => {
  expect(nameId('東海')).not.toBe(nameId('东海'));
});

test('no word makes a stemmer fail', () => {
  const all =
    'en es fr de it pt nl sv da no fi hu ro tr id ga lt sr pl ca eu et ru uk bg el hy he yi ar fa hi ne ta'.split(
      ' ',
    );
  const alphabets = [
    'aeiourstnlmdk',
    'аеиоуятнврсм',
    'αεηιοσντμ',
    'աեիոնրկ',
    'הוימתן',
    'التونيمه',
    'कतनरािीें',
    'அகதமளாிு்',
  ];
  const word = fc.oneof(
    ...alphabets.map((letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 12 })),
  );
  const property = fc.property(word, (text) => {
    for (const language of languagesOf(text, all)) expect(stemOf(text, language)).toMatch(`${language} `);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
