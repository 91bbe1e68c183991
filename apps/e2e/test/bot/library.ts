import { type CalibreBook, CalibreLibrary, coverImage, tempFolder } from '@anaquel/fixtures';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { FakeTelegram, type Product, startProduct } from '../../src';

export const MARKUP_TITLE = '<b>Tom & Jerry</b> _in_ *Paris* "1 < 2" &amp;';
export const LONG_TITLE = `Interminable ${'👨‍👩‍👧 & <i> 书'.repeat(30)}`;
export const LONG_QUERY = 'необыкновенные приключения капитана врунгеля';

const herbert = { authors: ['Frank Herbert'], series: 'Dune Chronicles' };

const BOOKS: CalibreBook[] = [
  { ...herbert, title: 'Children of Dune', seriesIndex: 3, year: 1976, formats: { epub: 'third' } },
  {
    ...herbert,
    title: 'Dune',
    seriesIndex: 1,
    year: 1965,
    description: '<p>A duke&rsquo;s son inherits a desert planet.</p>',
    cover: coverImage(),
    formats: { epub: Buffer.alloc(2000, 'first'), pdf: Buffer.alloc(1_200_000, 'pages') },
  },
  { ...herbert, title: 'Dune Messiah', seriesIndex: 2, year: 1969, formats: { epub: 'second' } },
  { title: 'Cien años de soledad', authors: ['Gabriel García Márquez'], year: 1967, language: 'spa' },
  { title: 'Frankenstein', authors: ['Mary Shelley'], tags: ['Horror'] },
  { title: 'Angela’s Ashes', authors: ['Frank McCourt'] },
  {
    title: MARKUP_TITLE,
    authors: ['<a href="x">Hanna</a> & Co'],
    series: '<i>Cats',
    description: 'if a &lt; b &amp; c',
  },
  {
    title: LONG_TITLE,
    authors: Array.from(
      { length: 40 },
      (_, index) => `Author ${index + 1} of a very large committee & friends`,
    ),
    series: 'S&'.repeat(150),
    description: 'It goes on & on. '.repeat(1000),
    cover: coverImage({ color: [200, 30, 30] }),
  },
  ...Array.from({ length: 18 }, (_, index) => ({
    title: `Almanac ${101 + index}`,
    authors: ['Poor Richard'],
  })),
  ...Array.from({ length: 7 }, (_, index) => ({
    title: `${LONG_QUERY} ${index + 1}`,
    authors: ['Андрей Некрасов'],
  })),
];

/** The product on a small, awkward library, shared by a file's tests. Everybody is a reader, unless `env` says otherwise. */
export function useBot(
  options: { updates?: 'polling' | 'webhook'; env?: Record<string, string>; books?: CalibreBook[] } = {},
) {
  const bot = {} as {
    telegram: FakeTelegram;
    product: Product;
    library: CalibreLibrary;
    newRefusals(): unknown[];
  };
  let refusalsSeen = 0;
  bot.newRefusals = () => {
    const { refusals } = bot.telegram;
    const fresh = refusals.slice(refusalsSeen);
    refusalsSeen = refusals.length;
    return fresh.map(({ error }) => error);
  };
  const folder = tempFolder();
  beforeAll(async () => {
    bot.library = CalibreLibrary.create(folder.path, options.books ?? BOOKS);
    bot.telegram = await FakeTelegram.start();
    bot.product = await startProduct({
      libraries: [bot.library.root],
      telegram: bot.telegram,
      updates: options.updates,
      env: { ACCESS: 'public', ...options.env },
      scanned: true,
    });
  });
  afterEach(() => expect(bot.newRefusals()).toEqual([]));
  afterAll(async () => {
    await bot.product?.close();
    await bot.telegram?.close();
    folder.remove();
  });
  return bot;
}

type Reader = Pick<ReturnType<FakeTelegram['user']>, 'ask' | 'tap'>;

/** Searches, and taps the first result unless it opened by itself. The card is then the chat's last message. */
export async function openBook(reader: Reader, words: string) {
  const answer = await reader.ask(`/search ${words}`);
  if (answer.labels.includes('1')) await reader.tap('1', answer);
}

export function titlesIn({ text }: { text: string }) {
  return [...text.matchAll(/^\d+\. (.*)$/gm)].map(([, title]) => title);
}
