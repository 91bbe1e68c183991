import { type CalibreBook, CalibreLibrary, tempFolder } from '@anaquel/fixtures';
import { join } from 'node:path';
import { FakeTelegram, type FakeUser, startProduct } from '../../src';

export const BOOKS: CalibreBook[] = [
  { title: 'Bunny Picnic', authors: ['Hazel Warren'], series: 'Burrow', tags: ['Children'] },
  { title: 'Crypt Whispers', authors: ['Morticia Graves'], series: 'Ossuary', tags: ['Horror'] },
  { title: 'Plain Ledger', authors: ['Owen Tally'], tags: ['Business'] },
];

/** A running library with a bot and, unless `ownerless`, an admin named in ADMIN_IDS. */
export async function openHousehold({ books = BOOKS, ownerless = false, env = {} } = {}) {
  const folder = tempFolder();
  const calibre = CalibreLibrary.create(join(folder.path, 'Home'), books);
  const telegram = await FakeTelegram.start();
  const owner = telegram.user({ first_name: 'Olga' });
  const admins = ownerless ? [] : [owner];
  const product = await startProduct({ libraries: [calibre.root], telegram, admins, env, scanned: true });

  const setReader = (user: FakeUser, body: object) =>
    product.call('PUT', `/api/admin/readers/${user.id}`, { body });
  return {
    calibre,
    telegram,
    owner,
    product,
    setReader,
    async newReader(changes: object = {}, profile: object = {}) {
      const user = telegram.user(profile);
      await setReader(user, changes);
      return user;
    },
    /** The titles that someone sees in the Mini App, or the code of the refusal. */
    async titlesOf(user: FakeUser) {
      const { body } = await product.call<any>('GET', '/api/books?sort=title', { as: user });
      return body.code ?? body.items.map(({ title }: any) => title);
    },
    /** What Telegram refused, apart from an edit that changed nothing, which a repeated tap may cause. */
    faults: () => telegram.refusals.filter(({ error }) => !error?.includes('not modified')),
    async close() {
      await product.close();
      await telegram.close();
      folder.remove();
    },
  };
}

export type Household = Awaited<ReturnType<typeof openHousehold>>;

export const ALL_TITLES = BOOKS.map(({ title }) => title);

/** The command that opening a `t.me/<bot>?start=` link sends. */
export const startCommand = (text: string) => `/start ${/\?start=([\w-]+)/.exec(text)![1]}`;
