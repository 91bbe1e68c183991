import { afterEach, beforeEach } from 'vitest';
import { FakeTelegram, type FakeTelegramOptions, type FakeUser } from '../../src';

/** A fresh fake for each test, and the bare HTTP calls that a bot would make to it. */
export function useFake(options?: FakeTelegramOptions) {
  const answerOf = async (response: Response): Promise<any> => ({
    status: response.status,
    ...((await response.json().catch(() => ({}))) as object),
  });
  const post = (method: string, init: RequestInit) =>
    fetch(`${fake.telegram.url}/bot${fake.telegram.token}/${method}`, { method: 'POST', ...init }).then(
      answerOf,
    );

  const fake = {
    telegram: undefined as unknown as FakeTelegram,
    ana: undefined as unknown as FakeUser,
    post,
    call: (method: string, params: object = {}) =>
      post(method, {
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ chat_id: fake.ana.id, ...params }),
      }),
    upload(method: string, files: Record<string, File>, fields: Record<string, string> = {}) {
      const body = new FormData();
      for (const [name, value] of Object.entries({ chat_id: String(fake.ana.id), ...fields, ...files })) {
        body.set(name, value);
      }
      return post(method, { body });
    },
  };
  beforeEach(async () => {
    fake.telegram = await FakeTelegram.start(options);
    fake.ana = fake.telegram.user({ first_name: 'Ana' });
  });
  afterEach(() => fake.telegram.close());
  return fake;
}
