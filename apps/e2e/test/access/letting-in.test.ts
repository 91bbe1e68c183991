import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { ALL_TITLES, type Household, openHousehold, startCommand } from './household';

let home: Household;
beforeAll(async () => void (home = await openHousehold()));
afterAll(() => home.close());
afterEach(() => expect(home.faults()).toEqual([]));

/** Each chat is paced to about a message a second, so a test with many taps gets its own admin. */
const newAdmin = () => home.newReader({ role: 'admin' });

async function asks(profile: object) {
  const stranger = home.telegram.user(profile);
  const greeting = await stranger.ask('crypt');
  await stranger.tap(greeting.labels[0]!);
  return stranger;
}

describe('asking for access', () => {
  it('is approved with one tap, and each side reads its own language', async () => {
    const name = '<b>Ana & *_{{x}}';
    const ana = await asks({ first_name: name, language_code: 'es' });
    expect(ana.chat.last!.text).toContain('solicitud');
    expect(await home.titlesOf(ana)).toBe('no-access');

    const request = await home.owner.chat.waitFor(name);
    await home.owner.tap('Approve', request);
    await ana.chat.waitFor('Ya tienes acceso');
    expect(await home.titlesOf(ana)).toEqual(ALL_TITLES);
    expect((await home.owner.tapData(`dans:${ana.id}:no`)).text).toContain('answered already');
    expect(await home.titlesOf(ana)).toEqual(ALL_TITLES);
  });

  it('works once, whatever the answer', async () => {
    const pest = await asks({ first_name: 'Pest' });
    await home.owner.chat.waitFor('Pest');
    await pest.tapData('dask');
    const list = await home.owner.ask('/requests');
    for (const label of ['Pest', 'Decline']) await home.owner.tap(label, list);
    await pest.chat.waitFor('declined');
    await pest.tapData('dask');
    expect(await pest.ask('/start')).toMatchObject({ text: expect.stringContaining('declined'), labels: [] });
    expect((await home.product.get<any>('/api/admin/requests')).items).toEqual([]);
    expect(home.owner.chat.messages.filter(({ labels }) => labels.includes('Approve'))).toHaveLength(1);
  });

  it('is answered through the API too', async () => {
    const ivy = await asks({ first_name: 'Ivy' });
    const waiting = await home.product.get<any>('/api/admin/requests');
    expect(waiting.items).toMatchObject([{ id: ivy.id, name: 'Ivy', hasAccess: false }]);
    const approve = () => home.product.call('POST', `/api/admin/requests/${ivy.id}/approve`);
    expect((await approve()).body).toMatchObject({ role: 'reader', hasAccess: true });
    await ivy.chat.waitFor('You now have access');
    expect((await approve()).status).toBe(404);
  });
});

describe('invites', () => {
  it('carry the uses, quota and scope that the owner taps in', async () => {
    const { telegram, product } = home;
    const owner = await newAdmin();
    const start = startCommand((await owner.ask('/invite')).text);
    for (const label of [
      'People',
      '2',
      'Days',
      '30',
      'Daily limit',
      '3',
      'Visible books',
      'Allow only',
      'Children',
      'Back',
    ]) {
      await owner.tap(label, owner.chat.last);
    }
    expect(owner.chat.last!.text).toMatch(/2 people.*tagged: Children.*3 books a day/s);

    const [first, second, third] = [telegram.user(), telegram.user(), telegram.user()];
    for (const user of [first, first, second]) expect((await user.ask(start)).text).toContain('Welcome');
    expect(await third.ask(start)).toMatchObject({
      text: expect.stringContaining('expired'),
      labels: ['Ask for access'],
    });
    expect(await home.titlesOf(second)).toEqual(['Bunny Picnic']);
    expect(await product.get(`/api/admin/readers/${second.id}`)).toMatchObject({ dailyQuota: 3 });
  });

  it('are made, listed and revoked, and bad terms are explained', async () => {
    const { telegram, product } = home;
    const owner = await newAdmin();
    expect((await owner.ask('/invite soon')).text).toContain('/invite 5 30');
    expect((await owner.ask('/invite 5 30')).text).toContain('5 people');
    await owner.tap('Revoke');

    const { body } = await product.call<any>('POST', '/api/admin/invites');
    expect((await product.get<any>('/api/admin/invites')).items).toEqual([body]);
    expect((await owner.ask('/invites')).labels).toEqual([expect.stringContaining('1 person')]);
    await product.call('DELETE', `/api/admin/invites/${body.id}`);
    expect((await telegram.user().ask(startCommand(body.url))).text).toContain('expired');
  });
});

describe('managing readers from a phone', () => {
  it('finds a reader, bars a tag by name, blocks them and lets them back', async () => {
    const owner = await newAdmin();
    const kid = await home.newReader({}, { first_name: 'Álvaro' });
    await kid.ask('/start');
    await owner.tap('Álvaro', await owner.ask('/readers alvaro'));
    await owner.tap('Visible books', owner.chat.last);
    await owner.tap('Bar books', owner.chat.last);
    const found = await owner.ask('hor', { reply_to_message: owner.chat.describe(owner.chat.last!) });
    expect(found.labels).toEqual(['Horror (1)', '‹ Back']);
    await owner.tap('Horror', found);
    expect(await home.titlesOf(kid)).toEqual(['Bunny Picnic', 'Plain Ledger']);

    for (const label of ['Back', 'Block']) await owner.tap(label, owner.chat.last);
    expect(await home.titlesOf(kid)).toBe('blocked');
    for (const label of ['Change role', 'Reader', 'Visible books', '✕ Horror'])
      await owner.tap(label, owner.chat.last);
    expect(await home.titlesOf(kid)).toEqual(ALL_TITLES);
  });

  it('takes a library out of a scope and puts it back', async () => {
    const owner = await newAdmin();
    const [{ id }] = (await home.product.get<any>('/api/filters')).libraries;
    const reader = await home.newReader({ scope: { libraries: [id] } });
    await owner.ask(`/readers ${reader.id}`);
    for (const label of [String(reader.id), 'Visible books', '✅ Home'])
      await owner.tap(label, owner.chat.last);
    expect(await home.titlesOf(reader)).toEqual([]);
    await owner.tap('⬜ Home');
    expect(await home.titlesOf(reader)).toEqual(ALL_TITLES);
  });

  it('pages through everyone', async () => {
    for (let count = 0; count < 12; count++) await home.newReader();
    const { items } = await home.product.get<any>('/api/admin/readers?limit=100');
    const list = await home.owner.ask('/readers');
    const ids = () =>
      list.buttons.flat().flatMap((button) => /^dcard:r(\d+)/.exec(button.callback_data!)?.[1] ?? []);
    const seen = ids();
    while (list.labels.includes('Next ›')) {
      await home.owner.tap('Next ›', list);
      seen.push(...ids());
    }
    expect(seen).toEqual(items.map(({ id }: any) => String(id)));
  });

  it('refuses a misspelt limit rather than leave a reader unlimited', async () => {
    const user = home.telegram.user();
    for (const body of [{ scope: { bannedTags: ['Horror'] } }, { quota: 1 }]) {
      expect((await home.setReader(user, body)).status).toBe(400);
    }
    expect((await home.setReader(home.owner, { role: 'blocked' })).body).toMatchObject({
      code: 'fixed-admin',
    });
  });

  it('resets no quota when a reader asks to be forgotten', async () => {
    const reader = await home.newReader({ dailyQuota: 1 });
    const { items } = await home.product.get<any>('/api/books');
    const request = (index: number) =>
      home.product.call('POST', '/api/deliveries', { as: reader, body: { bookId: items[index].id } });
    await request(0);
    await reader.chat.waitForDocument();
    await reader.tap((await reader.ask('/forget')).labels[0]!);
    expect(await home.product.get(`/api/admin/readers/${reader.id}`)).toMatchObject({ name: '' });
    expect((await request(1)).body).toMatchObject({ code: 'quota-reached' });
  });
});
