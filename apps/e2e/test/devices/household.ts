import { type CalibreBook, CalibreLibrary, tempFolder } from '@anaquel/fixtures';
import { afterAll, beforeAll, expect } from 'vitest';
import { FakeTelegram, type FakeUser, type Product, startProduct } from '../../src';

/** The product with a bot, an owner and a Calibre library, shared by a file's tests. */
export function useHousehold(
  books: CalibreBook[],
  env: Record<string, string> = {},
  options: Parameters<typeof FakeTelegram.start>[0] = {},
) {
  const folder = tempFolder();
  const home = {
    library: undefined as unknown as CalibreLibrary,
    telegram: undefined as unknown as FakeTelegram,
    product: undefined as unknown as Product,
    owner: undefined as unknown as FakeUser,

    async reader(grant: object = {}, profile: object = {}) {
      const user = home.telegram.user(profile);
      await home.grant(user, { role: 'reader', ...grant });
      return user;
    },

    async grant(user: FakeUser, body: object) {
      expect((await home.product.call('PUT', `/api/admin/readers/${user.id}`, { body })).status).toBe(200);
    },

    async bookId(title: string): Promise<string> {
      const { items } = await home.product.get<any>(`/api/books?q=${encodeURIComponent(title)}`);
      return items[0].id;
    },
  };

  beforeAll(async () => {
    home.library = CalibreLibrary.create(`${folder.path}/library`, books);
    home.telegram = await FakeTelegram.start(options);
    home.owner = home.telegram.user();
    const { library, telegram, owner } = home;
    home.product = await startProduct({
      libraries: [library.root],
      telegram,
      admins: [owner],
      env,
      scanned: true,
    });
  });
  afterAll(async () => {
    await home.product?.close();
    await home.telegram?.close();
    folder.remove();
    expect(home.telegram.refusals).toEqual([]);
  });
  return home;
}
