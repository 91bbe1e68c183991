import { expect, test } from 'vitest';
import { openBook, useBot } from './library';

const bot = useBot({ env: { ACCESS: 'private' } });

const edit = (path: string, body: object) => bot.product.call('PUT', `/api/admin/${path}`, { body });

async function clubWith(settings: object = {}, member: { started?: false; limits?: object } = {}) {
  const ana = bot.telegram.user({ started: member.started });
  const bea = bot.telegram.user();
  const club = bot.telegram.group({ forum: true, members: [ana], admins: [bea] });
  await edit(`readers/${ana.id}`, { ...member.limits });
  await edit(`readers/${bea.id}`, {});
  await edit(`groups/${club.id}`, settings);
  return { ana, bea, club };
}

const noHorror = { scope: { barredTags: ['Horror'] } };

test('only commands meant for this bot are answered, in their topic', async () => {
  const { ana, club } = await clubWith();
  const topic = club.addTopic();
  const inTopic = ana.in(club, topic);
  for (const text of ['dune', '/search@another_bot dune', '/weather']) inTopic.say(text);
  await openBook(inTopic, 'dune');
  await ana.in(club).ask(`/weather@${bot.telegram.bot.username}`);
  expect(club.messages.map(({ text, threadId }) => [text.slice(0, 7), threadId])).toEqual([
    ['Results', topic],
    ['Dune\nFr', topic],
    ["I don't", undefined],
  ]);
});

test('a book goes to the private chat of whoever tapped', async () => {
  const { ana, bea, club } = await clubWith();
  await openBook(ana.in(club), 'soledad');
  expect((await bea.in(club).tap(/EPUB/)).text).toContain('private chat');
  expect((await bea.chat.waitForDocument()).name).toContain('soledad');
  expect([...club.documents, ...ana.chat.documents]).toEqual([]);
});

test('a newcomer is led to Start, which sends the book or offers the series', async () => {
  const { ana, club } = await clubWith({}, { started: false });
  const payload = ({ url }: { url?: string }) => new URL(url!).searchParams.get('start');
  await openBook(ana.in(club), 'dune');
  const book = payload(await ana.in(club).tap(/PDF/));
  await ana.in(club).tap(/^Series/);
  await ana.in(club).tap(/whole series/);
  const series = payload(await ana.in(club).tap(/Yes, send it/));

  expect((await ana.ask(`/start ${series}`)).text).toContain('3 books');
  ana.say(`/start ${book}`);
  expect((await ana.chat.waitForDocument()).size).toBe(1_200_000);
});

test('where files are allowed, the book goes to the topic', async () => {
  const { ana, club } = await clubWith({ filesAllowed: true });
  const topic = club.addTopic();
  await openBook(ana.in(club, topic), 'soledad');
  await ana.in(club, topic).tap(/EPUB/);
  expect(await club.waitForDocument()).toMatchObject({ threadId: topic });
});

test("the group's scope holds whoever asks, also for a card shown before it narrowed", async () => {
  const { ana, club } = await clubWith();
  await openBook(ana.in(club), 'frankenstein');
  await edit(`groups/${club.id}`, noHorror);
  expect((await ana.in(club).tap(/EPUB/)).show_alert).toBe(true);
  expect((await ana.in(club).ask('/search frankenstein')).text).not.toContain('Frankenstein');
  expect((await ana.ask('frankenstein')).text).toMatch(/^Frankenstein/);
});

test("a wider group does not widen a reader's own scope", async () => {
  const { ana, bea, club } = await clubWith({}, { limits: noHorror });
  await openBook(bea.in(club), 'frankenstein');
  expect((await ana.in(club).tap(/EPUB/)).show_alert).toBe(true);
  expect(ana.chat.documents).toEqual([]);
});

test("the group's admins set its language", async () => {
  const { ana, bea, club } = await clubWith();
  await ana.in(club).ask('/settings');
  expect((await ana.in(club).tap('Español')).text).toContain("Only this group's admins");
  await bea.in(club).tap('Español');
  expect(club.last!.labels).toContain('✓ Español');
  expect((await ana.in(club).ask('/search dune')).text).toMatch(/^Resultados/);
  expect((await ana.ask('dune')).text).toMatch(/^Results/);
});

test("a group's owner decides for it as its admins do", async () => {
  const { ana, club } = await clubWith();
  expect((await ana.in(club).ask('/newlist Candidates')).text).toContain('admins can do that');
  club.setMember(ana, 'creator');
  await expect.poll(async () => (await ana.in(club).ask('/newlist Candidates')).text).toContain('Candidates');
});

test('nothing personal is shown in a group', async () => {
  const { ana, club } = await clubWith();
  for (const command of ['/favorites', '/history', '/web', '/forget']) {
    expect(await ana.in(club).ask(command)).toMatchObject({
      text: expect.stringContaining('private chat'),
      labels: ['Open a chat with me'],
    });
  }
  expect((await ana.in(club).tapData('l:h:0:', club.last)).show_alert).toBe(true);
  expect((await ana.in(club).ask('/help')).text).not.toContain('/favorites');
});

test('strangers, and groups that are not allowed, see no title', async () => {
  const { ana, club } = await clubWith();
  const eve = bot.telegram.user();
  const results = await ana.in(club).ask('/search dune');
  expect((await eve.in(club).ask('/new')).text).toContain('private library');
  expect((await eve.in(club).tap('1', results)).text).toContain('private library');
  expect(await eve.inline('dune')).toMatchObject({ results: [], is_personal: true, cache_time: 0 });
  expect((await ana.in(bot.telegram.group({ members: [ana] })).ask('/search dune')).text).toContain(
    "isn't open to this group",
  );
});
