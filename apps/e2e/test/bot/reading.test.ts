import { describe, expect, test } from 'vitest';
import { MARKUP_TITLE, openBook, titlesIn, useBot } from './library';

const bot = useBot({ updates: 'webhook' });

describe('getting books', () => {
  test('a whole series comes in reading order, after a confirmation', async () => {
    const ana = bot.telegram.user();
    await ana.ask('/series dune');
    await ana.tap(/Send the whole series/);
    expect(ana.chat.last!.text).toBe('Send all of “Dune Chronicles”? That is 3 books, 2 kB in total.');
    await ana.tap('Cancel');
    expect(ana.chat.last).toMatchObject({ text: 'Cancelled.', labels: [] });
    expect(ana.chat.documents).toEqual([]);

    await ana.tap(/Send the whole series/);
    await ana.tap(/Yes, send it/);
    await ana.chat.waitForDocument(3);
    expect(ana.chat.documents.map(({ size }) => size)).toEqual([2000, 'second'.length, 'third'.length]);
    await ana.chat.waitFor('is on its way, in reading order');
  });

  test('what was received is in the history', async () => {
    const ana = bot.telegram.user();
    expect((await ana.ask('/history')).text).toContain("haven't received any");
    await openBook(ana, 'dune');
    expect((await ana.tap(/PDF/)).text).toBe('On its way…');
    expect((await ana.chat.waitForDocument()).size).toBe(1_200_000);
    await expect
      .poll(async () => (await ana.ask('/history')).text)
      .toMatch(/1\. Dune\nFrank Herbert · PDF · .*20\d\d/);
  });

  test('a favourite is added and removed on its card', async () => {
    const ana = bot.telegram.user();
    await openBook(ana, 'dune');
    await ana.tap('☆ Favorite');
    const card = await ana.chat.waitFor(({ labels }) => labels.includes('★ In favorites'));
    expect(titlesIn(await ana.ask('/favorites'))).toEqual(['Dune']);
    await ana.tap('★ In favorites', card);
    expect((await ana.ask('/favorites')).text).toContain('no favorites yet');
  });
});

describe('inline mode', () => {
  test('offers a card at first, and the file once it has been sent', async () => {
    const ana = bot.telegram.user();
    const before = await ana.inline('jerry paris');
    expect(before).toMatchObject({
      is_personal: true,
      cache_time: 0,
      results: [{ type: 'article', title: MARKUP_TITLE }],
    });
    const card = ana.choose(before.results[0]);
    expect(card.text).toContain(MARKUP_TITLE);
    const payload = new URL(card.buttons[0]![0]!.url!).searchParams.get('start');

    await ana.tap(/EPUB/, await ana.ask(`/start ${payload}`));
    const { fileId } = await ana.chat.waitForDocument();
    await expect
      .poll(async () => (await ana.inline('jerry paris')).results)
      .toMatchObject([
        { type: 'document', document_file_id: fileId, caption: expect.stringContaining(MARKUP_TITLE) },
      ]);

    const rationed = bot.telegram.user();
    await bot.product.call('PUT', `/api/admin/readers/${rationed.id}`, { body: { dailyQuota: 1 } });
    expect((await rationed.inline('jerry paris')).results).toMatchObject([{ type: 'article' }]);

    const description = 'Bad Request: wrong file identifier/HTTP URL specified';
    bot.telegram.inject({ method: 'answerInlineQuery', status: 400, description });
    expect((await ana.inline('jerry paris')).results).toMatchObject([{ type: 'article' }]);
  });

  test('pages, and shows the latest books before anything is typed', async () => {
    const ana = bot.telegram.user();
    const first = await ana.inline('almanac');
    const second = await ana.inline('almanac', { offset: first.next_offset });
    expect(new Set([...first.results, ...second.results].map(({ id }) => id)).size).toBe(18);
    expect(second.next_offset).toBe('');
    expect((await ana.inline('')).results).toHaveLength(15);
    expect((await ana.inline('interminable')).results).toHaveLength(1);
  });
});

describe('settings', () => {
  test("the language is Telegram's until the reader chooses one", async () => {
    const ana = bot.telegram.user({ language_code: 'es-419' });
    expect((await ana.ask('dune')).text).toMatch(/^Resultados de «dune»/);
    await ana.ask('/settings');
    await ana.tap(/Idioma/);
    expect(ana.chat.last!.labels).toEqual(
      expect.arrayContaining(['English', 'Español', '✓ Igual que Telegram']),
    );
    await ana.tap('English');
    expect(ana.chat.last!.text).toContain('Language: English');
    expect((await ana.ask('dune')).text).toMatch(/^Results for/);
  });

  test("in a public library's group, /settings changes the group and not its admin", async () => {
    const ana = bot.telegram.user();
    const club = bot.telegram.group({ admins: [ana] });
    await ana.in(club).ask('/settings');
    await ana.in(club).tap('Español');
    expect(club.last!.labels).toContain('✓ Español');
    expect((await ana.ask('dune')).text).toMatch(/^Results/);
  });

  test('the preferred format is the first button', async () => {
    const ana = bot.telegram.user();
    await ana.ask('/settings');
    await ana.tap(/Preferred format/);
    await ana.tap('PDF');
    expect(ana.chat.last!.text).toContain('Preferred format: PDF');
    await openBook(ana, 'dune');
    expect(ana.chat.last!.labels.slice(0, 2)).toEqual(['⬇️ PDF · 1.2 MB', '⬇️ EPUB · 2 kB']);
  });
});

describe('the account', () => {
  test('/web gives a link that signs in once, until the reader signs out', async () => {
    const ana = bot.telegram.user();
    const code = /#login=(\S+)/.exec((await ana.ask('/web')).text)![1];
    expect(
      bot.telegram.callsTo('sendMessage').findLast(({ chatId }) => chatId === ana.id)!.params,
    ).toMatchObject({
      link_preview_options: { is_disabled: true },
    });
    const signIn = () =>
      bot.product.call<{ token: string }>('POST', '/api/sessions', { body: { code }, as: null });
    const as = `Bearer ${(await signIn()).body.token}`;
    expect(await bot.product.get('/api/me', as)).toMatchObject({ id: ana.id });
    expect((await signIn()).status).toBe(401);
    await ana.tap(/Sign out/);
    expect((await bot.product.call('GET', '/api/me', { as })).status).toBe(401);
  });

  test('/forget erases settings and shelves, even for the blocked', async () => {
    const ana = bot.telegram.user({ first_name: 'Ana' });
    const path = `/api/admin/readers/${ana.id}`;
    await openBook(ana, 'dune');
    await ana.tap('☆ Favorite');
    await bot.product.call('PATCH', '/api/me', { body: { preferredFormat: 'pdf' }, as: ana });
    await bot.product.call('PUT', path, { body: { role: 'blocked' } });
    expect((await ana.ask('dune')).text).toBe("You don't have access to this library.");
    await ana.ask('/forget');
    await ana.tap('Erase my data');
    expect(ana.chat.last!.text).toBe('Done. Your data is erased.');

    expect((await bot.product.call('PUT', path, { body: { role: 'reader' } })).body).toMatchObject({
      name: '',
    });
    expect((await ana.ask('/favorites')).text).toContain('no favorites yet');
    expect((await ana.ask('/settings')).text).toContain('No preference');
  });
});

test('what is no search gets one hint, or nothing', async () => {
  const ana = bot.telegram.user();
  const photo = [{ file_id: 'a', file_unique_id: 'a', width: 1, height: 1 }];
  const message = { message_id: 1, date: 1, from: ana.profile, chat: { id: ana.id, type: 'private' } };
  ana.send({ sticker: { file_id: 'a' } });
  for (let count = 0; count < 3; count++) ana.send({ photo, media_group_id: 'holiday' });
  ana.send({ write_access_allowed: { from_request: true } });
  ana.send({ text: 'Dune', via_bot: { id: bot.telegram.bot.id, is_bot: true } });
  bot.telegram.push({ edited_message: { ...message, edit_date: 2, text: 'dune' } });
  ana.say('/nonsense');
  await ana.chat.waitFor("I don't know that command");
  expect(ana.chat.messages.map(({ text }) => text.split('.')[0])).toEqual([
    'I only understand text',
    'I only understand text',
    "I don't know that command",
  ]);
});
