import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import type { FakeUser } from '../../src';
import { BOOKS, type Household, openHousehold, startCommand } from './household';

const books = [...BOOKS, { title: 'Bunny Crypt', tags: ['Children', 'Horror'] }];
const CHILDREN = { allowedTags: ['Children'] };
const CHILDRENS_TITLES = ['Bunny Crypt', 'Bunny Picnic'];

let home: Household;
beforeAll(async () => void (home = await openHousehold({ books })));
afterAll(() => home.close());
afterEach(() => expect(home.faults()).toEqual([]));

const admin = async (method: string, path: string, body?: object) =>
  (await home.product.call<any>(method, `/api/admin/${path}`, { body })).body;

async function pupil() {
  const user = home.telegram.user({ first_name: 'Pupil' });
  const school = home.telegram.group({ title: 'School', members: [user] });
  await admin('PUT', `groups/${school.id}`, { membersAreReaders: true, scope: CHILDREN, dailyQuota: 1 });
  return { user, school };
}

async function openInvite(user: FakeUser, terms: object = {}) {
  await user.ask(startCommand((await admin('POST', 'invites', terms)).url));
}

async function screenOf({ id }: FakeUser) {
  const list = await home.owner.ask(`/readers ${id}`);
  await home.owner.tap('Pupil', list);
  return home.owner.chat.waitFor(String(id));
}

async function expectSchoolLimits(user: FakeUser) {
  expect(await home.titlesOf(user)).toEqual(CHILDRENS_TITLES);
  const { items } = await home.product.get<any>('/api/books', user);
  const request = async ({ id }: any) =>
    (await home.product.call('POST', '/api/deliveries', { as: user, body: { bookId: id } })).status;
  expect([await request(items[0]), await request(items[1])]).toEqual([202, 429]);
  expect(await admin('GET', `readers/${user.id}`)).toMatchObject({
    limits: { scope: CHILDREN, dailyQuota: 1 },
  });
}

describe('a member of a limited group', () => {
  it.for([
    ['open an ordinary invite', (user: FakeUser) => openInvite(user)],
    [
      'open an invite to other books',
      (user: FakeUser) => openInvite(user, { scope: { allowedTags: ['Horror'] } }),
    ],
    ['are made a reader', (user: FakeUser) => home.setReader(user, { role: 'reader' })],
    [
      'are made a reader with no limits of their own',
      (user: FakeUser) => home.setReader(user, { role: 'reader', scope: null, dailyQuota: null }),
    ],
  ] as const)('keeps its limits when they %s', async ([, become]) => {
    const { user } = await pupil();
    await home.titlesOf(user);
    await become(user);
    expect(await admin('GET', `readers/${user.id}`)).toMatchObject({ role: 'reader' });
    await expectSchoolLimits(user);
  });

  it('keeps its limits when they are added by id before they first turn up', async () => {
    const { user } = await pupil();
    await home.setReader(user, {});
    await user.ask('/start');
    await expectSchoolLimits(user);
  });

  it('keeps its limits when they leave it and then open an invite', async () => {
    const { user, school } = await pupil();
    await home.titlesOf(user);
    school.leave(user);
    await expect.poll(() => home.titlesOf(user)).toBe('no-access');
    await openInvite(user);
    await expectSchoolLimits(user);
  });

  it('keeps its allowed tags when one more is barred in the chat', async () => {
    const { user } = await pupil();
    await home.titlesOf(user);
    await home.owner.tap('Visible books', await screenOf(user));
    await home.owner.tap('Bar books');
    await home.owner.tap('Horror');
    await expect.poll(() => home.titlesOf(user)).toEqual(['Bunny Picnic']);
  });
});

describe('a search in a group', () => {
  it.for([
    ['none', {}, CHILDRENS_TITLES],
    ['a bar', { barredTags: ['Horror'] }, ['Bunny Picnic']],
    ['other allowed tags', { allowedTags: ['Horror', 'Business'] }, ['Bunny Crypt']],
  ] as const)("is answered within the asker's scope and the group's: %s", async ([, scope, titles]) => {
    const kid = await home.newReader({ scope: CHILDREN });
    const group = home.telegram.group({ members: [kid] });
    await admin('PUT', `groups/${group.id}`, { scope });
    let shown = '';
    for (const words of ['bunny', 'crypt', 'ledger'])
      shown += (await kid.in(group).ask(`/search ${words}`)).text;
    expect(
      books
        .map(({ title }) => title)
        .filter((title) => shown.includes(title))
        .sort(),
    ).toEqual(titles);
  });
});

describe('an admin', () => {
  it('approves a request with limits', async () => {
    const user = home.telegram.user();
    await user.tap('Ask for access', await user.ask('/start'));
    await user.chat.waitFor('is with the admins');
    await admin('POST', `requests/${user.id}/approve`, { scope: CHILDREN, dailyQuota: 1 });
    await expectSchoolLimits(user);
  });

  it("changes an invite's limits, and leaves its other terms", async () => {
    const { id, url, expiresAt } = await admin('POST', 'invites', { maxUses: 3, dailyQuota: 1 });
    expect(await admin('PATCH', `invites/${id}`, { scope: CHILDREN })).toMatchObject({
      maxUses: 3,
      expiresAt,
    });
    const user = home.telegram.user();
    await user.ask(startCommand(url));
    await expectSchoolLimits(user);
  });

  it('is shown no limits that a public library does not enforce', async () => {
    const { user } = await pupil();
    await home.titlesOf(user);
    await home.product.restart({ ACCESS: 'public' });
    expect(await home.titlesOf(user)).toHaveLength(books.length);
    const { text } = await screenOf(user);
    expect(text).toContain('All books are visible');
    expect(text).not.toContain('School');
    expect(await admin('GET', `readers/${user.id}`)).toMatchObject({
      groupId: null,
      groupLimits: null,
      limits: { dailyQuota: null },
    });
  });
});
