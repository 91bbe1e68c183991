import { type CalibreBook, CalibreLibrary, coverImage, epub, tempFolder } from '@anaquel/fixtures';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll } from 'vitest';
import { FakeTelegram, type Product, startProduct } from '../../src';
import { useVisitors } from '../panel/visitors';

export { noChromium } from '../panel/visitors';

export const MARKUP = '<img src=x onerror=alert(1)><b>&amp;</b>';
export const DUNE_EPUB = epub({ title: 'Dune' });
export const DUNE_PDF = Buffer.from('%PDF-1.4 Dune');
export const ALMANACS = 400;

const herbert = {
  authors: ['Frank Herbert'],
  series: 'Dune Chronicles',
  language: 'eng',
  tags: ['Science fiction'],
};
const BOOKS = [
  ...Array.from({ length: ALMANACS }, (_, index) => ({
    title: `Almanac ${index + 1}`,
    authors: [`Compiler ${index % 40}`],
    tags: ['Reference'],
  })),
  { ...herbert, title: 'Children of Dune', seriesIndex: 3 },
  { ...herbert, title: 'Dune Messiah', seriesIndex: 2 },
  {
    ...herbert,
    title: 'Dune',
    seriesIndex: 1,
    year: 1965,
    description: 'A desert planet and its sandworms.',
    cover: coverImage({}),
    formats: { epub: DUNE_EPUB, pdf: DUNE_PDF },
  },
  { title: 'Cien años de soledad', authors: ['Gabriel García Márquez'], language: 'spa' },
  { title: 'Atlas of Everything', authors: ['Mercator'], formats: { pdf: 1234 } },
  {
    title: `Markup ${MARKUP}`,
    authors: [`Author ${MARKUP}`],
    series: `Series ${MARKUP}`,
    tags: [`Tag ${MARKUP} 100%25`],
    publisher: `Publisher ${MARKUP}`,
    description: '<p>Unusual <script>alert(1)</script>text where 1 &lt; 2.</p>',
  },
];

export const rows = (page: Page) => page.getByRole('list', { name: 'Books' }).getByRole('listitem');
export const titles = (page: Page) => rows(page).locator('strong').allTextContents();

/** One product, fake Telegram and Chromium for a test file. */
export function useLibrary(env: Record<string, string> = { ACCESS: 'public' }, books: CalibreBook[] = BOOKS) {
  let folder: ReturnType<typeof tempFolder>;
  const world = {
    product: undefined as unknown as Product,
    library: undefined as unknown as CalibreLibrary,
    telegram: undefined as unknown as FakeTelegram,
    arrive: useVisitors((): Product => world.product),
    async idOf(q: string): Promise<string> {
      return (await world.product.get<any>(`/api/books?q=${q}`)).items[0].id;
    },
    /** A new reader, with the Mini App open in Telegram. */
    async openInTelegram(path = '/', profile = {}) {
      const reader = world.telegram.user(profile);
      const visitor = await world.arrive();
      const client = await visitor.openInTelegram(reader.initData(), path);
      return { reader, visitor, client, page: visitor.page };
    },
  };

  beforeAll(async () => {
    folder = tempFolder();
    world.library = CalibreLibrary.create(folder.path, books);
    world.telegram = await FakeTelegram.start();
    world.product = await startProduct({
      libraries: [world.library.root],
      telegram: world.telegram,
      env,
      scanned: true,
    });
  });
  afterAll(async () => {
    await world.product?.close();
    await world.telegram?.close();
    folder.remove();
  });
  return world;
}
