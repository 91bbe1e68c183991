import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseHtml } from '../../src/telegram/rules/html';
import { useFake } from './bot-client';

const keyboard = (...buttons: object[]) => ({ reply_markup: { inline_keyboard: [buttons] } });

describe('the fake Bot API: messages', () => {
  const fake = useFake();
  const html = (text: string) => fake.call('sendMessage', { text, parse_mode: 'HTML' });

  it('shows HTML as text with UTF-16 entities', async () => {
    await html('😀 <b>A &amp; <i>B</i></b> <a href="https://t.me/x?a=1&amp;b=2">&#241;&nbsp;</a>\n');
    expect(fake.ana.chat.last).toMatchObject({
      text: '😀 A & B ñ&nbsp;',
      entities: [
        { type: 'bold', offset: 3, length: 5 },
        { type: 'italic', offset: 7, length: 1 },
        { type: 'text_link', offset: 9, length: 7, url: 'https://t.me/x?a=1&b=2' },
      ],
    });
  });

  it('gives back any escaped text', () => {
    const escape = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    fc.assert(
      fc.property(fc.string(), (text) => parseHtml(`<b>${escape(text)}</b>`).text === text),
      { seed: 1 },
    );
  });

  it.each([
    ['ñ<br>', 'Unsupported start tag "br" at byte offset 2'],
    ['1 < 2', 'Unsupported start tag "" at byte offset 2'],
    ['a</b>', 'Unexpected end tag at byte offset 1'],
    ['<b>a', 'Can\'t find end tag corresponding to start tag "b"'],
    ['<b><i>a</b></i>', 'Unmatched end tag at byte offset 7, expected "</i>", found "</b>"'],
    ['<a href="x"y">a</a>', 'Unclosed start tag at byte offset 0'],
  ])('refuses %s', async (text, fault) => {
    expect(await html(text)).toMatchObject({
      status: 400,
      description: `Bad Request: can't parse entities: ${fault}`,
    });
    expect(fake.telegram.refusals).toHaveLength(1);
  });

  it('counts code points after parsing', async () => {
    expect((await html(`<b>${'😀'.repeat(4096)}</b>`)).ok).toBe(true);
    expect((await html('a'.repeat(4097))).description).toBe('Bad Request: message is too long');
    expect((await html('<b></b>'.repeat(5000))).description).toBe('Bad Request: text is too long');
    expect((await html('<b> </b>')).description).toBe('Bad Request: message text is empty');
    expect((await html('😀'.slice(0, 1))).description).toMatch(/UTF-8/);
  });

  it.each([
    [{ text: 'a', callback_data: 'ñ'.repeat(33) }, /BUTTON_DATA_INVALID/],
    [{ text: 'a' }, /Text buttons are unallowed in the inline keyboard$/],
    [{ text: 'a', url: 'http://localhost:3000/' }, /Wrong HTTP URL/],
    [{ text: 'a', web_app: { url: 'http://books.example.org' } }, /Only HTTPS/],
  ])('refuses the button %j', async (button, fault) => {
    expect((await fake.call('sendMessage', { text: 'a', ...keyboard(button) })).description).toMatch(fault);
  });

  it('allows a Mini App button only in private, and drops a thirteenth button', async () => {
    const app = {
      text: 'a',
      ...keyboard(...Array(13).fill({ text: 'a', web_app: { url: 'https://a.example' } })),
    };
    await fake.call('sendMessage', app);
    expect(fake.ana.chat.last?.labels).toHaveLength(12);
    const inGroup = await fake.call('sendMessage', { ...app, chat_id: fake.telegram.group().id });
    expect(inGroup.description).toMatch(/BUTTON_TYPE_INVALID/);
  });

  it('edits and deletes', async () => {
    const { message_id } = (await html('one')).result;
    expect((await fake.call('editMessageText', { message_id, text: 'one' })).description).toMatch(
      /not modified/,
    );
    expect((await fake.call('editMessageCaption', { message_id, caption: 'x' })).description).toMatch(
      /no caption/,
    );
    await fake.call('EDITMESSAGETEXT', { message_id, text: 'two' });
    expect(fake.ana.chat.messages).toMatchObject([{ text: 'two', edits: 1 }]);
    await fake.call('deleteMessage', { message_id });
    expect((await fake.call('editMessageText', { message_id, text: 'x' })).description).toMatch(/not found/);
  });

  it('says why a chat is closed', async () => {
    const { telegram, ana } = fake;
    const send = (chat_id: number, more = {}) => fake.call('sendMessage', { chat_id, text: 'a', ...more });
    const club = telegram.group({ type: 'group', members: [ana] });
    const forum = club.migrate();
    ana.block();

    expect((await send(1)).description).toBe('Bad Request: chat not found');
    expect((await send(ana.id)).description).toBe('Forbidden: bot was blocked by the user');
    expect((await send(telegram.user({ started: false }).id)).description).toMatch(/can't initiate/);
    expect((await send(club.id)).parameters).toEqual({ migrate_to_chat_id: forum.id });
    expect((await send(forum.id, { message_thread_id: 1 })).description).toMatch(/thread not found/);
    expect((await send(forum.id, { message_thread_id: forum.addTopic() })).result.is_topic_message).toBe(
      true,
    );
    forum.removeBot(ana);
    expect((await send(forum.id)).description).toBe('Forbidden: bot was kicked from the supergroup chat');
  });

  it('shows members only to an admin bot', async () => {
    const ask = (botStatus: 'member' | 'administrator', user_id: number) =>
      fake.call('getChatMember', {
        chat_id: fake.telegram.group({ members: [fake.ana], botStatus }).id,
        user_id,
      });
    expect((await ask('administrator', fake.ana.id)).result.status).toBe('member');
    expect((await ask('administrator', fake.telegram.user().id)).result.status).toBe('left');
    expect((await ask('member', fake.ana.id)).description).toMatch(/member list is inaccessible/);
  });

  it('checks command menus', async () => {
    const set = (command: string, language_code: string) =>
      fake.call('setMyCommands', { commands: [{ command, description: 'Find' }], language_code });
    expect((await set('Search', 'es')).description).toMatch(/BOT_COMMAND_INVALID/);
    expect((await set('search', 'zh-Hans')).description).toMatch(/invalid language code/);
    await set('search', 'es');
    expect([...fake.telegram.commands.keys()]).toEqual(['default/es']);
  });
});
