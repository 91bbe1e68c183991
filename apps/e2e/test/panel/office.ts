import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CalibreLibrary, coverImage, epub, tempFolder } from '@anaquel/fixtures';
import type { Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, expect } from 'vitest';
import { FakeTelegram, type FakeUser, type Product, startProduct } from '../../src';
import { useVisitors } from './visitors';

export const MARKUP = '<img src=x onerror=alert(1)>&amp;';
export const ALMANACS = 60;

const books = [
  ...Array.from({ length: ALMANACS }, (_, index) => ({ title: `Almanac ${100 + index}` })),
  { title: `Markup ${MARKUP}`, authors: [`Author ${MARKUP}`], tags: [`Tag ${MARKUP}`] },
  { title: 'Dracula', authors: ['Bram Stoker'], year: 1897, tags: ['Horror', 'Children'] },
  { title: 'Heidi', authors: ['Johanna Spyri'], year: 1881, tags: ['Children'], cover: coverImage({}) },
  { title: 'Emma', authors: ['Jane Austen'], year: 1815, tags: ['Romance'] },
];

/** A private library of two folders, its bot, its owner and a Chromium, for one test file. */
export function useOffice() {
  let folder: ReturnType<typeof tempFolder>;
  const office = {
    product: undefined as unknown as Product,
    telegram: undefined as unknown as FakeTelegram,
    library: undefined as unknown as CalibreLibrary,
    owner: undefined as unknown as FakeUser,
    downloads: '',

    arrive: useVisitors((): Product => office.product),
    /** On a phone, in Telegram. */
    async open(path: string, as?: FakeUser) {
      const visitor = await office.arrive();
      await visitor.openInTelegram((as ?? office.owner).initData(), path);
      return visitor.page;
    },
    async reader(first_name: string, grant: object = {}) {
      const user = office.telegram.user({ first_name });
      await office.product.call('PUT', `/api/admin/readers/${user.id}`, { body: grant });
      // The library learns a name from its owner's first visit.
      await office.product.call('GET', '/api/me', { as: user });
      return user;
    },
    async applicant(first_name: string) {
      const user = office.telegram.user({ first_name });
      await user.tap('Ask for access', await user.ask('/start'));
      await user.chat.waitFor('Your request is with the admins');
      return user;
    },
    async titles(as: FakeUser, q = ''): Promise<string[]> {
      const { items } = await office.product.get<any>(`/api/books?limit=100&q=${q}`, as);
      return items.map(({ title }: any) => title);
    },
    async bookId(q: string): Promise<string> {
      return (await office.product.get<any>(`/api/books?q=${q}`)).items[0].id;
    },
    async ask(as: FakeUser, q: string) {
      const body = { bookId: await office.bookId(q) };
      expect((await office.product.call('POST', '/api/deliveries', { as, body })).status).toBe(202);
    },
  };

  beforeAll(async () => {
    folder = tempFolder();
    office.library = CalibreLibrary.create(join(folder.path, 'Calibre Library'), books);
    office.downloads = join(folder.path, 'Downloads');
    mkdirSync(office.downloads);
    writeFileSync(join(office.downloads, 'Kim.epub'), epub({ title: 'Kim' }));
    writeFileSync(join(office.downloads, 'Unfinished download.epub'), '');
    office.telegram = await FakeTelegram.start();
    office.owner = office.telegram.user({ first_name: 'Owner' });
    office.product = await startProduct({
      libraries: [office.library.root, office.downloads],
      telegram: office.telegram,
      admins: [office.owner],
      scanned: true,
    });
  });
  afterAll(async () => {
    await office.product?.close();
    await office.telegram?.close();
    folder.remove();
  });
  return office;
}

export const card = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const row = (page: Page, hasText: string) => page.getByRole('listitem').filter({ hasText });
export const sheet = (page: Page) => page.getByRole('dialog').last();
export const press = (within: Page | Locator, name: string) => within.getByRole('button', { name }).click();
export const textOf = (part: Locator) =>
  expect.poll(async () => (await part.innerText()).replace(/\s+/g, ' '));

/** Says yes to the question that a destructive action asks. */
export async function confirm(page: Page, warning: string, yes: string) {
  await press(page.getByRole('dialog').filter({ hasText: warning }).last(), yes);
}

export async function save(page: Page) {
  await press(sheet(page), 'Save');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}
