import { epub } from '@anaquel/fixtures';
import { describe, expect, it } from 'vitest';
import type { FakeUser } from '../../src';
import { useHousehold } from '../devices/household';

const home = useHousehold([{ title: 'Almanac', authors: ['Poor Richard'] }], { FOLLOW_QUIET_SECONDS: '0' });

const wish = (as: FakeUser, text: string) =>
  home.product.call<any>('POST', '/api/wishes', { as, body: { text } });
const queue = async (words: string) =>
  (await home.product.get<any>('/api/admin/wishes?limit=100')).items.filter(({ text }: any) =>
    text.includes(words),
  );
const heard = (user: FakeUser, words: string) =>
  user.chat.messages.filter(({ text }) => text.includes(words));
const followsOf = async (user: FakeUser) => (await home.product.get<any>('/api/follows', user)).items;

/** Once a newcomer has heard of a new book, everybody before has heard their news. */
async function everyoneHasHeard() {
  const last = await home.reader();
  await home.product.call('POST', '/api/follows', {
    as: last,
    body: { kind: 'author', target: 'Poor Richard' },
  });
  home.library.add({ title: `Almanac ${last.id}`, authors: ['Poor Richard'] });
  await home.product.scan();
  await last.chat.waitFor('new book for you');
}

async function cardOf(words: string) {
  home.owner.say('/wishes');
  await home.owner.tap(new RegExp(words));
  return home.owner.chat.waitFor(({ text }) => text.startsWith(words));
}

describe('wishes', () => {
  it('merges the chat, a group and the API into one wish, and tells each once within their scope', async () => {
    const [ana, ben] = [
      await home.reader({}, { first_name: 'Ana <b>' }),
      await home.reader({}, { first_name: 'Ben' }),
    ];
    const child = await home.reader({ scope: { barredTags: ['Horror'] } });
    const offer = await ana.ask('Dracula by Bram Stoker');
    expect(offer.text).toContain('The admins will see who asked');
    for (let taps = 0; taps < 2; taps++)
      expect((await ana.tap(/Ask for this book/, offer)).text).toContain('You asked for');

    const group = home.telegram.group({ admins: [home.owner] });
    await home.product.call('PUT', `/api/admin/groups/${group.id}`, { body: { allowed: true } });
    await ben.in(group).tap(/Ask for this book/, await ben.in(group).ask('/search bram stoker - DRÁCULA'));
    expect((await wish(child, 'dracula, bram stoker')).status).toBe(201);

    const [{ askedBy, ...merged }, ...others] = await queue('Dracula');
    expect([merged, others]).toMatchObject([{ votes: 3, status: 'open' }, []]);
    expect(askedBy.map(({ id }: any) => id)).toEqual([ana.id, ben.id, child.id]);
    await home.owner.chat.waitFor('Asked for by Ana <b>');

    home.library.add({ title: 'Dracula', authors: ['Bram Stoker'], tags: ['Horror'] });
    await everyoneHasHeard();
    expect(await queue('Dracula')).toMatchObject([{ votes: 3, status: 'met', book: { title: 'Dracula' } }]);
    home.library.add({ title: 'Dracula (Abridged)', authors: ['Bram Stoker'] });
    await everyoneHasHeard();
    const news = [ana, ben, child].map((user) => heard(user, 'new book').map(({ labels }) => labels[0]));
    expect(news).toEqual([['Dracula'], ['Dracula'], ['Dracula (Abridged)']]);
    expect(await followsOf(ana)).toEqual([]);
    expect(heard(home.owner, 'Dracula')).toHaveLength(1);
  });

  it('leads someone who asks in a group to the private chat, if the bot cannot write there', async () => {
    const shy = await home.reader({}, { started: false });
    const group = home.telegram.group({ admins: [home.owner] });
    await home.product.call('PUT', `/api/admin/groups/${group.id}`, { body: { allowed: true } });
    const { url } = await shy
      .in(group)
      .tap(/Ask for this book/, await shy.in(group).ask('/search Middlemarch'));
    expect((await shy.ask(`/start ${new URL(url!).searchParams.get('start')}`)).text).toContain(
      'write to you here',
    );
    expect(await queue('Middlemarch')).toHaveLength(1);
  });

  it('is met by a file in reply, whatever its title', async () => {
    const ana = await home.reader();
    await ana.ask('/wish the one with the white whale');
    const reply_to_message = home.owner.chat.describe(await cardOf('the one with the white whale'));
    home.owner.sendDocument({ name: 'moby.epub', bytes: epub({ title: 'Moby-Dick' }) }, { reply_to_message });
    await home.owner.chat.waitFor('is met');
    await everyoneHasHeard();
    expect(heard(ana, 'new book').map(({ labels }) => labels[0])).toEqual(['Moby-Dick']);
    expect(await queue('white whale')).toMatchObject([{ status: 'met' }]);
  });

  it('is declined with a reason, which is told once through an outage and a restart', async () => {
    const ana = await home.reader();
    await wish(ana, 'Necronomicon');
    const mend = home.telegram.inject({
      method: 'sendMessage',
      chatId: ana.id,
      status: 502,
      times: Infinity,
    });
    await home.owner.tap('Decline', await cardOf('Necronomicon'));
    const reply = {
      reply_to_message: home.owner.chat.describe(await home.owner.chat.waitFor('with your reason')),
    };
    expect((await home.owner.ask('It does <not> exist', reply)).text).toContain('Done');
    expect((await home.owner.ask('Again', reply)).text).toContain('no longer open');
    await home.product.kill();
    mend();
    await home.product.start();
    await everyoneHasHeard();
    expect(heard(ana, 'Necronomicon').map(({ text }) => text)).toEqual([
      expect.stringContaining('Reason: It does <not> exist'),
    ]);
    expect(await followsOf(ana)).toEqual([]);
  });

  it('stays open for a book that only resembles it, or that nobody who asked may see', async () => {
    const [ana, child] = [await home.reader(), await home.reader({ scope: { barredTags: ['Horror'] } })];
    await wish(ana, 'Dune');
    await wish(child, 'Carmilla');
    home.library.add({ title: 'Dune Messiah', series: 'Dune', seriesIndex: 2 });
    home.library.add({ title: 'Carmilla', tags: ['Horror'] });
    await everyoneHasHeard();
    expect([...(await queue('Dune')), ...(await queue('Carmilla'))]).toMatchObject([
      { status: 'open' },
      { status: 'open' },
    ]);
    expect(child.chat.messages.filter(({ text }) => text.includes('Carmilla'))).toEqual([]);

    const id = home.library.add({ title: 'scan_0044' });
    await home.product.scan();
    home.library.edit(id, { title: 'Dune', authors: ['Frank Herbert'] });
    await ana.chat.waitFor('Frank Herbert');
    expect(await queue('Dune')).toMatchObject([{ status: 'met' }]);
  });

  it('shows admins no search that was followed in private', async () => {
    const [ana, ben] = [await home.reader(), await home.reader()];
    await ana.tapData('w:search:Ulysses');
    expect(await queue('Ulysses')).toEqual([]);
    await wish(ben, 'Ulysses');
    const [{ id, askedBy }] = await queue('Ulysses');
    expect(askedBy).toMatchObject([{ id: ben.id }]);
    await home.product.call('POST', `/api/admin/wishes/${id}/decline`, { body: {} });
    await ben.chat.waitFor('will not be adding');
    home.library.add({ title: 'Ulysses' });
    await ana.chat.waitFor('1 new book for you');
    expect(heard(ana, 'will not be adding')).toEqual([]);
  });

  it('loses a vote that is taken back or forgotten, and goes with its last', async () => {
    const [ana, ben] = [await home.reader(), await home.reader()];
    for (const text of ['The Odyssey', 'odyssey']) for (const user of [ana, ben]) await wish(user, text);
    expect(await queue('Odyssey')).toMatchObject([{ votes: 2 }]);
    await ana.tap(/odyssey/, await ana.ask('/following'));
    await expect.poll(() => queue('Odyssey')).toMatchObject([{ votes: 1 }]);
    ben.say('/forget');
    await ben.tap('Erase my data');
    await expect.poll(() => queue('Odyssey')).toEqual([]);
  });

  it('has limits, and does not flood the admins', async () => {
    const ana = await home.reader();
    for (const text of ['', ' ?! ', 'x'.repeat(257)]) expect((await wish(ana, text)).status).toBe(400);
    for (let number = 1; number <= 20; number++) expect((await wish(ana, `Saga ${number}`)).status).toBe(201);
    expect((await wish(ana, 'Saga 20')).status).toBe(201);
    expect((await ana.ask('/wish Saga 21')).text).toContain('Too many');
    expect([(await queue('Saga')).length, (await followsOf(ana)).length]).toEqual([20, 20]);
    expect(heard(home.owner, 'Saga').length).toBeLessThanOrEqual(5);
  });
});
