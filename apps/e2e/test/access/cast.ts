import { epub } from '@anaquel/fixtures';
import type { FakeUser } from '../../src';
import { BOOKS, openHousehold } from './household';

export const PEOPLE = ['stranger', 'blocked', 'restricted', 'reader', 'admin'] as const;
export type Person = (typeof PEOPLE)[number];

/** Everything about the book that the restricted reader must never be shown. */
export const BARRED_WORDS = /whispers|morticia|ossuary|horror/i;
export const ANY_BOOK_WORDS = /whispers|morticia|ossuary|horror|picnic|hazel|burrow|ledger/i;

/** The ids of a book, and of what it belongs to. */
export type Target = Record<'book' | 'author' | 'series' | 'tag', string>;

const COVER = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

const LIMITS = {
  blocked: { role: 'blocked' },
  restricted: { scope: { barredTags: ['Horror'] } },
  reader: {},
  admin: { role: 'admin' },
};

/** A library with one book that everyone may see and one that the restricted reader may not. */
export async function openStage(env = {}) {
  const home = await openHousehold({
    books: BOOKS.map((book) => ({ ...book, cover: COVER, formats: { epub: epub(book) } })),
    env,
  });
  const first = async (path: string) => (await home.product.get<any>(path)).items[0];
  const targetOf = async (title: string, tag: string): Promise<Target> => {
    const { id, authors, series } = await first(`/api/books?q=${title}`);
    return {
      book: id,
      author: authors[0].id,
      series: series.id,
      tag: (await first(`/api/tags?q=${tag}`)).id,
    };
  };
  const [harmless, barred] = [await targetOf('bunny', 'children'), await targetOf('crypt', 'horror')];
  const shared = await home.product.call<any>('POST', '/api/lists', {
    body: { name: 'Both', sharing: 'library' },
  });
  for (const { book } of [harmless, barred])
    await home.product.call('PUT', `/api/lists/${shared.body.id}/books/${book}`);
  return {
    ...home,
    harmless,
    barred,
    /** The owner's shared list of both books. */
    list: shared.body.id as string,
    async cast(person: Person): Promise<FakeUser> {
      return person === 'stranger' ? home.telegram.user() : home.newReader(LIMITS[person]);
    },
  };
}

export type Stage = Awaited<ReturnType<typeof openStage>>;
