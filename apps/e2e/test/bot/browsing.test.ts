import type { CalibreBook } from '@anaquel/fixtures';
import { expect, test } from 'vitest';
import { openBook, titlesIn, useBot } from './library';

const shakespeare = { authors: ['William Shakespeare'], tags: ['Drama'] };
const voyage = 'A submarine captain explores the ocean floor, and fights a giant squid.';

const BOOKS: CalibreBook[] = [
  { ...shakespeare, title: 'Hamlet', language: 'eng', year: 1998, publisher: 'Folger', rating: 9 },
  {
    ...shakespeare,
    title: 'Hamlet',
    language: 'eng',
    year: 2006,
    publisher: 'Arden',
    formats: { pdf: 'pages' },
  },
  { ...shakespeare, title: 'Macbeth', language: 'eng' },
  {
    title: 'Under the Sea',
    authors: ['Jules Verne'],
    language: 'eng',
    tags: ['Fiction.Sea'],
    description: voyage,
  },
  { title: 'The Deep', authors: ['Ann Diver'], language: 'eng', tags: ['Fiction.Sea'], description: voyage },
  {
    title: 'Мастер и Маргарита',
    authors: ['Михаил Булгаков'],
    language: 'rus',
    formats: { fb2: '<FictionBook/>' },
  },
  ...['Primer', 'Segundo'].map((word) => ({
    title: `${word} viaje`,
    authors: ['Eva Luna'],
    language: 'spa',
    tags: ['Fiction.Space'],
  })),
  ...['Red', 'Blue', 'Green', 'Black'].map((word) => ({
    title: `${word} Planet`,
    authors: ['Kim Star'],
    language: 'eng',
    tags: ['Fiction.Space'],
  })),
];

const bot = useBot({ books: BOOKS });

test('the welcome leads to every way in, and a greeting gets the same ways', async () => {
  const ana = bot.telegram.user();
  const welcome = await ana.ask('/start');
  for (const [label, answer] of [
    ['Best known', 'The best known books'],
    ['Subjects', 'These subjects'],
    ['Settings', 'Reading languages: All languages'],
    ['How this works', 'author:austen'],
  ] as const) {
    await ana.tap(label, welcome);
    expect(ana.chat.last!.text).toContain(answer);
  }
  expect(await ana.ask('hola')).toMatchObject({
    text: expect.stringContaining('What are you looking for?'),
    labels: welcome.labels,
  });
});

test('a work is one row, and its card leads to its editions', async () => {
  const ana = bot.telegram.user();
  const { text } = await ana.ask('/author shakespeare');
  expect(titlesIn({ text })).toEqual(['Hamlet', 'Macbeth']);
  expect(text).toContain('1998 · EPUB · ★★★★½ · 2 editions');
  await ana.tap('1');
  await ana.tap('2 editions');
  expect(ana.chat.last!.text).toMatch(/1\. Hamlet\n1998 · Folger\nEPUB .*\n\n2\. Hamlet\n2006 · Arden\nPDF /);
});

test('a search that names an author leads with them', async () => {
  const ana = bot.telegram.user();
  expect((await ana.ask('shakespeare')).labels[0]).toBe('👤 William Shakespeare');
  await ana.tap(/👤/);
  expect(ana.chat.last!.text).toMatch(/^William Shakespeare · 3 books/);
});

test('one sure hit opens at once', async () => {
  expect((await bot.telegram.user().ask('macbeth')).labels[0]).toMatch(/^⬇️ EPUB/);
});

test('a book that is not here is said not to be, with the offer before the nearest', async () => {
  const ana = bot.telegram.user();
  const { text, labels } = await ana.ask('do you have Planet of the Xylophones?');
  expect(text).toMatch(/^The library doesn’t seem to have “Planet of the Xylophones”/);
  expect(labels[0]).toBe('🔔 Ask for this book');
  expect((await ana.tap(/🔔/)).text).toContain('“Planet of the Xylophones”');
});

test('subjects are a tree, and a list narrows in place', async () => {
  const ana = bot.telegram.user();
  expect((await ana.ask('/subjects')).labels).toEqual(['Fiction · 8 books', 'Drama · 3 books']);
  await ana.tap(/^Fiction/);
  await ana.tap(/Narrower subjects/);
  expect(ana.chat.last!.labels).toEqual(['Space · 6 books', 'Sea · 2 books']);
  await ana.tap(/^Space/);
  const count = ana.chat.messages.length;
  await ana.tap(/Sort or filter/);
  expect(ana.chat.last!.labels).not.toContain('Russian');
  await ana.tap('Spanish');
  await ana.tap('🎚 Spanish');
  await ana.tap('By title');
  expect(titlesIn(ana.chat.last!)).toEqual(['Primer viaje', 'Segundo viaje']);
  await ana.tap('🎚 By title · Spanish');
  await ana.tap('✓ Spanish');
  expect(titlesIn(ana.chat.last!).slice(0, 2)).toEqual(['Black Planet', 'Blue Planet']);
  expect(ana.chat.messages).toHaveLength(count);
});

test('lists keep to the reading languages, say so, and can be widened', async () => {
  const ana = bot.telegram.user();
  await ana.ask('/settings');
  await ana.tap(/Reading languages/);
  await ana.tap('Spanish');
  await ana.tap('Russian');
  await ana.tap('✓ Russian');
  await ana.tap(/Back/);
  expect(ana.chat.last!.text).toContain('Reading languages: Spanish\n');
  const newest = await ana.ask('/new');
  expect(newest.text).toContain('In your reading languages');
  expect(titlesIn(newest).sort()).toEqual(['Primer viaje', 'Segundo viaje']);
  await ana.tap(/Sort or filter/);
  await ana.tap('All languages');
  expect(titlesIn(ana.chat.last!)).toHaveLength(5);
});

test('a card leads to books like it', async () => {
  const ana = bot.telegram.user();
  await openBook(ana, 'under the sea');
  await ana.tap('More like this');
  expect(titlesIn(ana.chat.last!)[0]).toBe('The Deep');
});

test('a card offers EPUB and the preferred format by conversion, and the rest behind a button', async () => {
  const ana = bot.telegram.user();
  await openBook(ana, 'маргарита');
  const { labels } = ana.chat.last!;
  expect(labels.slice(0, 3)).toEqual(['⬇️ FB2 · 1 kB', '⬇️ EPUB', 'Other formats…']);
  await ana.tap('Other formats…');
  expect(ana.chat.last!.labels).toEqual(expect.arrayContaining(['⬇️ KEPUB', ...labels.slice(3)]));

  await ana.ask('/settings');
  await ana.tap(/Preferred format/);
  await ana.tap('KEPUB');
  await openBook(ana, 'маргарита');
  expect(ana.chat.last!.labels[0]).toBe('⬇️ KEPUB');
});
