import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { FakeUser } from '../../src';
import {
  ANY_BOOK_WORDS,
  BARRED_WORDS,
  openStage,
  PEOPLE,
  type Person,
  type Stage,
  type Target,
} from './cast';
import { type RouteRow, ROUTES } from './routes';

let stage: Stage;
let fillers: Record<string, string | number>;
const users = {} as Record<Person, FakeUser>;

beforeAll(async () => {
  stage = await openStage({ LOG_LEVEL: 'debug' });
  for (const person of PEOPLE) users[person] = await stage.cast(person);
  const somebody = (await stage.newReader()).id;
  fillers = {
    format: 'epub',
    authors: 'authors',
    none: 'none',
    somebody,
    list: stage.list,
    group: stage.telegram.group().id,
  };
});
afterAll(() => stage.close());

const shapeOf = (route: string) => route.replace(/:\w+/g, ':');

async function send(route: string, row: RouteRow, as: FakeUser | null, target: Target) {
  const [method, pattern] = route.split(' ');
  const path = pattern!.replace(/:(\w+)/g, (_, name) => String({ ...fillers, ...target }[name as 'book']));
  const answer = await stage.product.call(method!, path + (row.query ?? ''), {
    as,
    body: row.body?.(target),
  });
  return { status: answer.status, text: JSON.stringify([answer.body, [...answer.headers]]) };
}

function expectedStatus({ level, status = 200 }: RouteRow, person: Person | 'nobody') {
  if (level === 'open' || person === 'admin') return status;
  if (person === 'nobody') return 401;
  return level === 'admin' || person === 'stranger' || person === 'blocked' ? 403 : status;
}

describe('the access table', () => {
  it('has a row for every route of the running product, and no other', async () => {
    await stage.product.waitForLog(/Listening/);
    // Unlike OpenAPI, the router's own log cannot leave a route out.
    const mapped = [...stage.product.logs.matchAll(/Mapped \{(\S+), (\w+)\} route/g)];
    const served = mapped.map(([, path, method]) => shapeOf(`${method} ${path}`));
    expect(Object.keys(ROUTES).map(shapeOf).sort()).toEqual(served.sort());
  });

  it.for(Object.entries(ROUTES))('%s', async ([route, row]) => {
    for (const person of ['nobody', ...PEOPLE] as const) {
      const isRestricted = person === 'restricted';
      const user = person === 'nobody' ? null : users[person];
      const { status, text } = await send(route, row, user, stage.barred);
      expect(status, person).toBe((isRestricted && row.outOfScope) || expectedStatus(row, person));

      if (isRestricted) expect(text).not.toMatch(BARRED_WORDS);
      else if (person !== 'reader' && person !== 'admin') expect(text, person).not.toMatch(ANY_BOOK_WORDS);
      else if (row.reveals) expect(text, person).toMatch(BARRED_WORDS);
    }
    if (row.outOfScope) {
      expect((await send(route, row, users.restricted, stage.harmless)).status).toBe(row.status ?? 200);
    }
  });

  it('holds for signed links that were made before a block or a narrower scope', async () => {
    const { product, barred } = stage;
    const user = await stage.cast('reader');
    const { coverUrl } = await product.get<any>(`/api/books/${barred.book}`, user);
    const link = await product.call<any>('POST', `/api/books/${barred.book}/files/epub/link`, { as: user });
    const statuses = () =>
      Promise.all(
        [coverUrl, link.body.url].map(async (url) => (await product.call('GET', url, { as: null })).status),
      );

    expect(await statuses()).toEqual([200, 200]);
    await stage.setReader(user, { scope: { barredTags: ['Horror'] } });
    expect(await statuses()).toEqual([404, 404]);
    await stage.setReader(user, { role: 'blocked', scope: null });
    expect(await statuses()).toEqual([403, 403]);
  });
});
