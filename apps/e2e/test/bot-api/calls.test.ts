import { readFileSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { coverImage, epub } from '@anaquel/fixtures';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { Bot } from './bot';
import { type Counterpart, openCounterpart } from './counterpart';

/** Long enough for a person to find their phone. */
const PATIENCE_MS = 300_000;
const BOOK = epub({ title: 'Emma' });
const SITE = 'https://example.org/';

let counterpart: Counterpart;
let bot: Bot;
let me: any;
let chat_id: number;

const send = (method: string, params: object) => bot.call(method, { chat_id, ...params });
const refusal = (method: string, params: object) => bot.refusal(method, { chat_id, ...params });
const keyboard = (...buttons: object[]) => ({ inline_keyboard: buttons.map((button) => [button]) });
const fileOf = (bytes: Buffer, name: string) => new File([new Uint8Array(bytes)], name);
const upload = (name: string, params: object = {}) =>
  send('sendDocument', { document: fileOf(BOOK, name), disable_content_type_detection: true, ...params });

beforeAll(async () => {
  counterpart = await openCounterpart();
  bot = new Bot(counterpart.root, counterpart.token);
  me = await bot.call('getMe');
  if ((await bot.call('getWebhookInfo')).url) throw new Error(`@${me.username} has a webhook: it is in use.`);
  await bot.call('deleteWebhook', { drop_pending_updates: true });
  counterpart.person.say('anaquel', me.username);
  const isGreeting = ({ chat, text }: any) => chat.type === 'private' && text?.toLowerCase() === 'anaquel';
  chat_id = (await bot.next('message', isGreeting)).chat.id;
}, PATIENCE_MS);

afterAll(() => counterpart?.close());

describe('what a person does', { timeout: PATIENCE_MS }, () => {
  it('brings a tap with 64 bytes of data, and its message', async () => {
    const data = 'x'.repeat(64);
    const reply_markup = keyboard({ text: 'Tap me', callback_data: data });
    const { message_id } = await send('sendMessage', { text: 'A button', reply_markup });
    counterpart.person.tap('Tap me');
    const tap = await bot.next('callback_query', (query) => query.data === data);
    expect(await bot.call('answerCallbackQuery', { callback_query_id: tap.id, text: 'Thanks' })).toBe(true);
    expect(tap).toMatchObject({ from: { id: chat_id }, message: { message_id, chat: { id: chat_id } } });
  });

  it('brings an inline query, which takes an article and a stored book', async () => {
    expect(me.supports_inline_queries, 'Send /setinline to @BotFather').toBe(true);
    const { document } = await upload('Emma.epub', {
      reply_markup: keyboard({ text: 'Search', switch_inline_query_current_chat: 'emma' }),
    });
    counterpart.person.search('emma', 'Search');
    const { id } = await bot.next('inline_query', ({ query }) => query === 'emma');
    const results = [
      { type: 'article', id: 'card', title: 'Emma', input_message_content: { message_text: 'Emma' } },
      { type: 'document', id: 'file', title: 'Emma', document_file_id: document.file_id },
    ];
    const button = { text: 'Open the bot', start_parameter: 'from-inline' };
    const answer = { inline_query_id: id, results, button, is_personal: true, cache_time: 0 };
    expect(await bot.call('answerInlineQuery', answer)).toBe(true);
  });
});

describe('messages', () => {
  it('reads our HTML, and takes link and Mini App buttons', async () => {
    const message = await send('sendMessage', {
      text: '<b>A &amp; B</b> <i>&lt;c&gt;</i> <code>d</code>\n<blockquote expandable>e</blockquote>',
      parse_mode: 'HTML',
      link_preview_options: { is_disabled: true },
      reply_markup: keyboard({ text: 'Link', url: SITE }, { text: 'App', web_app: { url: SITE } }),
    });
    expect(message.text).toBe('A & B <c> d\ne');
    const types = message.entities.map(({ type }: any) => type);
    expect(types).toEqual(['bold', 'italic', 'code', expect.stringContaining('blockquote')]);
    expect(message.reply_markup.inline_keyboard).toHaveLength(2);
  });

  it('edits and deletes one, and says when an edit changes nothing', async () => {
    const { message_id } = await send('sendMessage', { text: 'Before' });
    const edit = { message_id, text: 'After' };
    expect(await send('editMessageText', edit)).toMatchObject({ text: 'After' });
    expect(await refusal('editMessageText', edit)).toMatch(/^400 .*message is not modified/);
    const reply_markup = keyboard({ text: 'Link', url: SITE });
    expect(await send('editMessageReplyMarkup', { message_id, reply_markup })).toMatchObject({
      reply_markup,
    });
    expect(await send('deleteMessage', { message_id })).toBe(true);
  });

  it('takes 4,096 characters, and refuses more, bad HTML and 65 bytes on a button', async () => {
    const { message_id } = await send('sendMessage', { text: 'я'.repeat(4096) });
    await send('deleteMessage', { message_id });
    expect(await refusal('sendMessage', { text: 'я'.repeat(4097) })).toMatch(/^400 .*too long/);
    expect(await refusal('sendMessage', { text: '<b>a', parse_mode: 'HTML' })).toMatch(/^400 .*can't parse/);
    const reply_markup = keyboard({ text: 'a', callback_data: 'x'.repeat(65) });
    expect(await refusal('sendMessage', { text: 'a', reply_markup })).toMatch(/^400 .*BUTTON_DATA_INVALID/);
  });

  it('opens and closes a poll', async () => {
    const options = [{ text: 'Emma' }, { text: 'Kim' }];
    const { message_id } = await send('sendPoll', { question: 'Which?', options });
    expect(await send('stopPoll', { message_id })).toMatchObject({ is_closed: true, options });
  });
});

describe('files', () => {
  it('takes a book with a thumbnail, sends it again by its id, and gives its bytes back', async () => {
    expect(await send('sendChatAction', { action: 'upload_document' })).toBe(true);
    const cover = await sharp(coverImage({ width: 200, height: 300 }))
      .jpeg()
      .toBuffer();
    const { document } = await upload('Emma.epub', { thumbnail: fileOf(cover, 'cover.jpg') });
    expect(await send('sendDocument', { document: document.file_id, caption: 'Again' })).toMatchObject({
      caption: 'Again',
      document: { file_name: 'Emma.epub', file_size: BOOK.length, file_unique_id: document.file_unique_id },
    });
    const { file_path } = await bot.call('getFile', { file_id: document.file_id });
    // An own server names a path on its disk.
    expect(isAbsolute(file_path) ? readFileSync(file_path) : await bot.download(file_path)).toEqual(BOOK);
  });

  it.each([
    ['percent-decodes', 'Años 書 100%25.epub', 'Años 書 100%.epub'],
    ['cuts', `${'a'.repeat(70)}.epub`, `${'a'.repeat(64)}.epub`],
  ])("%s a file's name", async (_, sent, shown) => {
    expect((await upload(sent)).document.file_name).toBe(shown);
  });

  it('sends a cover again by its id, and edits its caption', async () => {
    const { photo } = await send('sendPhoto', { photo: fileOf(coverImage(), 'cover.png') });
    const { message_id } = await send('sendPhoto', { photo: photo.at(-1).file_id, caption: 'Before' });
    expect(await send('editMessageCaption', { message_id, caption: 'After' })).toMatchObject({
      caption: 'After',
    });
  });

  it('refuses an empty file, and an id that it does not know', async () => {
    const empty = fileOf(Buffer.alloc(0), 'Empty.epub');
    expect(await refusal('sendDocument', { document: empty })).toMatch(/^400 .*non-empty/);
    expect(await refusal('sendDocument', { document: 'A'.repeat(72) })).toMatch(/^400 .*file identifier/);
  });
});

describe('the bot itself', () => {
  it('keeps commands and a menu button for one chat', async () => {
    const menu = { scope: { type: 'chat', chat_id }, language_code: 'es' };
    const commands = [{ command: 'help', description: 'Ayuda' }];
    await bot.call('setMyCommands', { ...menu, commands });
    expect(await bot.call('getMyCommands', menu)).toMatchObject(commands);
    await bot.call('deleteMyCommands', menu);
    expect(await bot.call('getMyCommands', menu)).toEqual([]);

    const menu_button = { type: 'web_app', text: 'Library', web_app: { url: SITE } };
    onTestFinished(() => send('setChatMenuButton', { menu_button: { type: 'default' } }));
    await send('setChatMenuButton', { menu_button });
    expect(await send('getChatMenuButton', {})).toMatchObject(menu_button);
  });

  it('knows a chat that has written to it, and no other', async () => {
    expect(await send('getChat', {})).toMatchObject({ id: chat_id, type: 'private' });
    expect(await bot.refusal('getChat', { chat_id: 1 })).toMatch(/^400 .*chat not found/);
  });

  it('refuses a wrong token', async () => {
    const stranger = new Bot(counterpart.root, `${me.id}:${'A'.repeat(35)}`);
    expect(await stranger.refusal('getMe')).toMatch(/^401 /);
  });
});
